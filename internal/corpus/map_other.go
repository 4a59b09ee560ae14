//go:build !unix

package corpus

import "os"

func mapFile(*os.File, int) ([]byte, bool) { return nil, false }

func unmap([]byte) {}
