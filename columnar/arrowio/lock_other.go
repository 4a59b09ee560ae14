//go:build !unix

package arrowio

import "os"

func lock(*os.File, int64, int64) {}
