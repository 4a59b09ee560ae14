package corpus

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
)

func isTar(head []byte) bool {
	const magicAt = 257
	return len(head) == headSize &&
		(bytes.HasPrefix(head[magicAt:], []byte("ustar\x00")) || bytes.HasPrefix(head[magicAt:], []byte("ustar  \x00")))
}

// tarStream notices an end of file before the archive's end mark, which package tar lets pass.
type tarStream struct {
	*source
	starved bool
}

func (t *tarStream) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	t.starved = t.starved || n < len(p) && errors.Is(err, io.EOF)
	return n, err
}

// Seek lets package tar skip members of a plain file without reading them.
func (t *tarStream) Seek(offset int64, whence int) (int64, error) {
	if t.file == nil {
		return 0, errors.ErrUnsupported
	}
	return t.file.Seek(offset, whence)
}

// tar visits the members of a tar file as it would the files of a folder.
func (w *walker) tar(at place, s *source) error {
	stream := &tarStream{source: s}
	members := tar.NewReader(stream)
	for !w.done() {
		header, err := members.Next()
		if errors.Is(err, io.EOF) && !stream.starved {
			// A compressed stream's checksum lies behind the padding.
			const mostPadding = 1 << 20
			_, err = io.Copy(io.Discard, io.LimitReader(s, mostPadding))
			return cutShort(err)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return cutShort(err)
		}
		if header.Typeflag == tar.TypeDir || !isCandidate(header.Name) {
			continue
		}
		switch member, err := at.member(header.Name); {
		case err != nil:
			w.fail(member, err)
		case header.Typeflag == tar.TypeLink || !header.FileInfo().Mode().IsRegular():
			w.fail(member, errors.New("a link in a tar file is not followed (tar -h --hard-dereference stores its content)"))
		default:
			w.expand(member, &source{Reader: members, size: header.Size})
		}
	}
	return nil
}

const (
	arMagic   = "!<arch>\n"
	thinMagic = "!<thin>\n"
)

var errArchiveHeader = errors.New("an archive's member has a damaged header")

// arReader reads the GNU and BSD forms of an ar archive, which is what an rlib is too.
type arReader struct {
	stream    *bufio.Reader
	thin      bool             // members are other files
	longNames string           // the "//" member
	content   io.LimitedReader // of the member at hand
	padding   int64
}

// next moves to the next member that is a file, and returns its name, or io.EOF.
func (r *arReader) next() (string, error) {
	for {
		if _, err := io.CopyN(io.Discard, r.stream, r.content.N); err != nil {
			return "", cutShort(err)
		}
		var header [60]byte
		if _, err := r.stream.Discard(int(r.padding)); err != nil {
			return "", err
		}
		if _, err := io.ReadFull(r.stream, header[:]); err != nil {
			return "", err
		}
		name := strings.TrimRight(string(header[:16]), " ")
		size, err := strconv.ParseUint(strings.TrimSpace(string(header[48:58])), 10, 63)
		if err != nil || string(header[58:]) != "`\n" {
			return "", errArchiveHeader
		}
		r.content, r.padding = io.LimitedReader{R: r.stream, N: int64(size)}, int64(size%2)
		switch name {
		case "/", "/SYM64/":
		case "//":
			if r.longNames, err = r.text(size); err != nil {
				return "", err
			}
		default:
			if r.thin {
				r.content.N, r.padding = 0, 0
			}
			return r.fullName(name)
		}
	}
}

// text reads the first n bytes of the member at hand.
func (r *arReader) text(n uint64) (string, error) {
	data, err := (&source{Reader: io.LimitReader(&r.content, int64(n)), size: int64(n)}).readAll()
	return string(data), cutShort(err)
}

func (r *arReader) fullName(short string) (string, error) {
	digits, bsd := strings.CutPrefix(short, "#1/")
	if !bsd && !strings.HasPrefix(short, "/") {
		return strings.TrimSuffix(short, "/"), nil
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(digits, "/"), 10, 31)
	switch {
	case err == nil && bsd:
		name, err := r.text(n)
		return strings.TrimRight(name, "\x00"), err
	case err != nil || n >= uint64(len(r.longNames)):
		return "", errArchiveHeader
	}
	name, _, _ := strings.Cut(r.longNames[n:], "\n")
	return strings.TrimSuffix(name, "/"), nil
}

// archive visits the members of an ar archive. A library may well hold several
// of one name; the second gets "~2" in its output's name, and so on.
func (w *walker) archive(at place, s *source) error {
	members := arReader{stream: bufio.NewReader(s)}
	var magic [len(arMagic)]byte
	if _, err := io.ReadFull(members.stream, magic[:]); err != nil {
		return err
	}
	if members.thin = string(magic[:]) == thinMagic; members.thin && s.file == nil {
		return errors.New("a thin archive must be a file of its own")
	}
	seen := map[string]int{}
	for !w.done() {
		name, err := members.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return cutShort(err)
		}
		file := name
		if members.thin {
			if name = filepath.Base(name); !filepath.IsAbs(file) {
				file = filepath.Join(filepath.Dir(at.name), file)
			}
		}
		member, err := at.member(name)
		if err != nil {
			w.fail(member, err)
			continue
		}
		if seen[member.path]++; seen[member.path] > 1 {
			member.path += "~" + strconv.Itoa(seen[member.path])
		}
		member.optional = true
		if members.thin {
			member.name = file
			w.open(member)
		} else {
			w.expand(member, &source{Reader: &members.content, size: members.content.N})
		}
	}
	return nil
}

// cutShort names the damage behind an early end of file.
func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the archive is cut short")
	}
	return err
}
