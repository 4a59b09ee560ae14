package corpus

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

// describe lists a corpus as "name -> path: content". Bitcode shows as its first global.
func describe(t *testing.T, c Corpus) (lines []string) {
	t.Helper()
	for e := range c.Entries(t.Context()) {
		data, err := e.Bytes()
		content := string(data)
		if err != nil {
			content = "error: " + err.Error()
		} else if bitcode.Is(data) {
			content = must(bitcode.Read(e.Name, data, columnar.ReadOptions{})).GlobalString(0)
		}
		for _, column := range e.Columns {
			content += " " + column.Name + "=" + column.Value
		}
		lines = append(lines, fmt.Sprintf("%s -> %s: %s", e.Name, e.Path, content))
		e.Close()
	}
	return lines
}

func expect(t *testing.T, inputs string, want ...string) {
	t.Helper()
	if got := describe(t, Corpus{Inputs: strings.Fields(inputs)}); !slices.Equal(got, want) {
		t.Errorf("%s:\n got: %s\nwant: %s", inputs, strings.Join(got, "\n      "), strings.Join(want, "\n      "))
	}
}

// inFolder moves to a new folder that holds these files, given as name and content in turn.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(files, 2) {
		testkit.Write(t, pair[0], pair[1])
	}
}

func tarOf(files ...string) string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for pair := range slices.Chunk(files, 2) {
		header := &tar.Header{Name: pair[0], Size: int64(len(pair[1]))}
		if target, isLink := strings.CutPrefix(pair[1], "->"); isLink {
			header.Typeflag, header.Linkname, header.Size = tar.TypeSymlink, target, 0
		}
		check(archive.WriteHeader(header))
		must(io.WriteString(archive, pair[1][:header.Size]))
	}
	check(archive.Close())
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	must(io.WriteString(compressor, text))
	check(compressor.Close())
	return out.String()
}

func zstandard(text string) string {
	return string(must(zstd.NewWriter(nil)).EncodeAll([]byte(text), nil))
}

// parquetOf returns a table like ComPile's, with a row group for each list of contents. An empty content is null.
func parquetOf(groups ...[]string) string {
	optional := parquet.Repetitions.Optional
	root := must(schema.NewGroupNode("schema", parquet.Repetitions.Required, schema.FieldList{
		schema.NewByteArrayNode("content", optional, -1), schema.NewByteArrayNode("language", optional, -1),
		schema.NewInt64Node("stars", parquet.Repetitions.Required, -1)}, -1))
	var out bytes.Buffer
	table := file.NewParquetWriter(&out, root, file.WithWriterProps(parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Snappy))))
	for _, contents := range groups {
		var values, languages []parquet.ByteArray
		var present []int16
		var stars []int64
		for _, content := range contents {
			present, stars = append(present, int16(min(len(content), 1))), append(stars, int64(len(content)))
			if content != "" {
				values, languages = append(values, []byte(content)), append(languages, []byte("c"))
			}
		}
		group := table.AppendRowGroup()
		must(must(group.NextColumn()).(*file.ByteArrayColumnChunkWriter).WriteBatch(values, present, nil))
		must(must(group.NextColumn()).(*file.ByteArrayColumnChunkWriter).WriteBatch(languages, present, nil))
		must(must(group.NextColumn()).(*file.Int64ColumnChunkWriter).WriteBatch(stars, nil, nil))
		check(group.Close())
	}
	check(table.Close())
	return out.String()
}

func TestFolders(t *testing.T) {
	inFolder(t, "in/b.ll", "B", "in/a/x.c.bc", "X", "in/a/x.thinlto.bc", "", "in/notes.txt", "no", "in/z.ll.gz", gzipped("Z"),
		"in/out/old.ll", "O", "other/y.ll", "Y", "empty/README", "no", "odd.txt", "T")
	check(os.Symlink("../other", "in/linked"))
	check(os.Symlink("..", "in/a/circle"))
	check(os.Symlink("nowhere", "in/broken.bc"))
	c := Corpus{Inputs: []string{"in"}, Exclude: "in/out"}
	want := []string{"in/a/x.c.bc -> a/x.c: X", "in/b.ll -> b: B", "in/broken.bc -> broken: error: no such file or directory",
		"in/linked/y.ll -> linked/y: Y", "in/z.ll.gz -> z: Z"}
	if got := describe(t, c); !slices.Equal(got, want) || c.CountFiles(t.Context()) != len(want) {
		t.Errorf("got %q of %d files", got, c.CountFiles(t.Context()))
	}
	expect(t, "in/a/x.c.bc odd.txt missing.bc empty", "in/a/x.c.bc -> x.c: X", "odd.txt -> odd.txt: T",
		"missing.bc -> missing: error: no such file or directory", "empty -> empty: error: it holds no LLVM module")
}

func TestListsAndDescriptions(t *testing.T) {
	inFolder(t, "src/a b.ll", "A", "src/sub/c.bc", "C", "up.ll", "U",
		"src/list", byteOrderMark+"a b.ll\r\n\r\n../up.ll \r\nsub",
		"src/corpus_description.json", byteOrderMark+`{"has_thinlto": false, "modules": ["sub/c", "../up", "gone"]}`,
		"src/other.json", `[1]`)
	expect(t, "src/corpus_description.json", "src/sub/c.bc -> sub/c: C",
		"src/corpus_description.json(../up.bc) -> : error: a member's name leads outside its container",
		"src/gone.bc -> gone: error: no such file or directory")
	t.Chdir("src")
	expect(t, "@list", "a b.ll -> a b: A", "../up.ll -> up: U", "sub/c.bc -> sub/c: C")
	if got := describe(t, Corpus{Inputs: []string{"other.json"}}); !strings.Contains(got[0], "not a corpus description") {
		t.Errorf("got %q", got)
	}
}

func TestTar(t *testing.T) {
	plain := tarOf("./d/a.ll", "A", "README", "no", "d/._a.ll", "no", "/abs/b.bc", "B", "../escape.bc", "E", "d/../../escape.bc", "E",
		"link.bc", "->d/a.ll", "inner.tgz", gzipped(tarOf("c.ll", "C")))
	inFolder(t, "t.tar", plain, "t.tar.gz", gzipped(plain), "t.tar.zst", zstandard(plain), "cut.tar", plain[:600])
	for _, name := range []string{"t.tar", "t.tar.gz", "t.tar.zst"} {
		expect(t, name, name+"(./d/a.ll) -> t/d/a: A", name+"(/abs/b.bc) -> t/abs/b: B",
			name+"(../escape.bc) -> t: error: a member's name leads outside its container",
			name+"(d/../../escape.bc) -> t: error: a member's name leads outside its container",
			name+"(link.bc) -> t/link: error: a link in a tar file is not followed (tar -h --hard-dereference stores its content)",
			name+"(inner.tgz)(c.ll) -> t/inner/c: C")
	}
	expect(t, "cut.tar", "cut.tar(./d/a.ll) -> cut/d/a: A", "cut.tar -> cut: error: the archive is cut short")

	piped := describe(t, Corpus{Inputs: []string{"-"}, Stdin: strings.NewReader(zstandard(tarOf("a.ll", "A")))})
	if want := []string{"<stdin>(a.ll) -> stdin/a: A"}; !slices.Equal(piped, want) {
		t.Errorf("got %q", piped)
	}
}

func TestLimitsAndChecksums(t *testing.T) {
	deep := "A"
	for range MaxDepth + 1 {
		deep = gzipped(deep)
	}
	var huge bytes.Buffer
	check(tar.NewWriter(&huge).WriteHeader(&tar.Header{Name: "a.bc", Size: MaxModuleSize + 1}))
	corrupt := []byte(gzipped(tarOf("a.ll", "A")))
	corrupt[len(corrupt)-6]++
	inFolder(t, "deep.ll.gz", deep, "huge.tar", huge.String()+strings.Repeat("x", headSize), "sum.tgz", string(corrupt))
	expect(t, "deep.ll.gz", "deep.ll.gz -> deep: error: containers nest deeper than the limit of 8")
	expect(t, "huge.tar", "huge.tar(a.bc) -> huge/a: error: larger than the limit of 2147483647 bytes",
		"huge.tar -> huge: error: the archive is cut short")
	expect(t, "sum.tgz", "sum.tgz(a.ll) -> sum/a: A", "sum.tgz -> sum: error: gzip: invalid checksum")
}

func TestParquet(t *testing.T) {
	table := parquetOf([]string{"A", "BB"}, []string{"", "DDDD"})
	inFolder(t, "p.parquet", table, "in.tar", tarOf("q.parquet", parquetOf([]string{"Q"})))
	expect(t, "p.parquet in.tar", "p.parquet(0) -> p/0: A language=c stars=1", "p.parquet(1) -> p/1: BB language=c stars=2",
		"p.parquet(2) -> p/2: error: the row has no content stars=0", "p.parquet(3) -> p/3: DDDD language=c stars=4",
		"in.tar(q.parquet)(0) -> in/q/0: Q language=c stars=1")
}

func bitcodeOf(t *testing.T, function string) []byte {
	t.Helper()
	return testkit.Run(t, []byte("declare void @"+function+"()"), "llvm-as-22")
}

func TestSeveralModulesAndWrappers(t *testing.T) {
	a, b := bitcodeOf(t, "a"), bitcodeOf(t, "b")
	var wrapper []byte
	for _, word := range []uint32{0x0b17c0de, 0, 20, uint32(len(a)), 0} {
		wrapper = binary.LittleEndian.AppendUint32(wrapper, word)
	}
	inFolder(t, "two.bc", string(a)+"\x00\x00\x00\x00"+string(b), "wrapped.bc", string(wrapper)+string(a))
	expect(t, "two.bc wrapped.bc", "two.bc(0) -> two/0: @a", "two.bc(1) -> two/1: @b", "wrapped.bc -> wrapped: @a")
}

func TestObjectsAndArchives(t *testing.T) {
	inFolder(t, "lto/a.o", string(bitcodeOf(t, "lto")), "notes.txt", "odd")
	for object, flag := range map[string]string{"a": "-fembed-bitcode", "with_a_rather_long_name": "-fembed-bitcode", "plain": "-O0"} {
		testkit.Run(t, []byte("void "+object+"(void) {}"), "clang-22", flag, "-fPIC", "-c", "-xc", "-", "-o", object+".o")
	}
	testkit.Run(t, nil, "clang-22", "-shared", "a.o", "plain.o", "with_a_rather_long_name.o", "-o", "linked.so")
	expect(t, "a.o plain.o linked.so", "a.o -> a: @a", "plain.o -> plain: error: it holds no LLVM module",
		"linked.so(0) -> linked.so/0: @a", "linked.so(1) -> linked.so/1: @with_a_rather_long_name")
	expect(t, ".", "a.o -> a: @a", "lto/a.o -> lto/a: @lto", "with_a_rather_long_name.o -> with_a_rather_long_name: @with_a_rather_long_name")

	members := []string{"a.o", "notes.txt", "plain.o", "with_a_rather_long_name.o", "lto/a.o"}
	for name, option := range map[string]string{"gnu": "--format=gnu", "bsd": "--format=bsd", "thin": "--thin"} {
		testkit.Run(t, nil, "llvm-ar-22", append([]string{option, "qc", name + ".a"}, members...)...)
	}
	for _, name := range []string{"gnu", "bsd"} {
		expect(t, name+".a", name+".a(a.o) -> "+name+"/a: @a",
			name+".a(with_a_rather_long_name.o) -> "+name+"/with_a_rather_long_name: @with_a_rather_long_name",
			name+".a(a.o) -> "+name+"/a~2: @lto")
	}
	expect(t, "thin.a", "a.o -> thin/a: @a", "with_a_rather_long_name.o -> thin/with_a_rather_long_name: @with_a_rather_long_name",
		"lto/a.o -> thin/a~2: @lto")
}

func TestShardsMakeUpTheWhole(t *testing.T) {
	files := []string{"in/p.parquet", parquetOf([]string{"A", "B"}, []string{"C"}, []string{"D"}), "in/bad.tgz", "\x1f\x8bbad"}
	var members []string
	for i := range 20 {
		files, members = append(files, fmt.Sprintf("in/%d.ll", i), "F"), append(members, fmt.Sprintf("%d.ll", i), "M")
	}
	inFolder(t, append(files, "in/t.tar", tarOf(members...))...)
	c := Corpus{Inputs: []string{"in", "missing"}}
	whole := describe(t, c)
	var parts []string
	for c.Shard = (Shard{0, 3}); c.Shard.Index < 3; c.Shard.Index++ {
		part := describe(t, c)
		if !slices.ContainsFunc(part, func(line string) bool { return strings.Contains(line, ".parquet") }) {
			t.Errorf("shard %d has no row group", c.Shard.Index)
		}
		parts = append(parts, part...)
	}
	slices.Sort(whole)
	if slices.Sort(parts); !slices.Equal(parts, whole) || len(whole) != 46 {
		t.Errorf("the shards have %q, the whole %q", parts, whole)
	}
}

// Whatever a damaged container holds, the walk ends and every path stays local.
func TestDamagedContainers(t *testing.T) {
	archive := fmt.Sprintf("%s%-48s%-10d`\nlong.bc/\n\n%-48s%-10d`\n\x1f\x8b", arMagic, "//", 10, "/0", 2)
	random := rand.New(rand.NewPCG(5, 5))
	for _, container := range []string{tarOf("d/a.ll", "A"), zstandard(tarOf("a.ll", "A")), archive, parquetOf([]string{"A", "B"})} {
		for range 300 {
			data := []byte(container)
			data[random.IntN(len(data))] = byte(random.Uint32())
			data = data[:len(data)-random.IntN(len(data))*random.IntN(2)]
			c, entries := Corpus{Inputs: []string{"-"}, Stdin: bytes.NewReader(data)}, 0
			for e := range c.Entries(t.Context()) {
				if entries++; !filepath.IsLocal(e.Path) {
					t.Fatalf("%q gives the path %q", data, e.Path)
				}
			}
			if entries == 0 {
				t.Fatalf("%q gives neither a module nor a failure", data)
			}
		}
	}
}
