package emulator

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"
)

func TestData(t *testing.T) {
	for _, c := range []struct{ spelling, bytes, shown string }{
		{`"00fF"`, "00ff", "00ff"},
		{`{"i8": [-1, 127]}`, "ff7f", "-1 127"},
		{`{"u16": "0x1234"}`, "3412", "4660"},
		{`{"i32": [1, -2], "count": 3}`, "01000000feffffff01000000", "1 -2 1"},
		{`{"u64": 18446744073709551615}`, "ffffffffffffffff", "18446744073709551615"},
		{`{"f16": [1.5, "-inf", 65504, 6e-8]}`, "003e00fcff7b0100", "1.5 -Inf 65504 5.9604645e-08"},
		{`{"f32": [0.1, "nan", -0.0]}`, "cdcccc3d0000c07f00000080", "0.1 NaN -0"},
		{`{"f64": 0.1}`, "9a9999999999b93f", "0.1"},
		{`[{"u8": 1}, "aabbcc", {"f32": 1}]`, "01aabbcc0000803f", "1 aabbcc 1"},
		{`{"u8": []}`, "", ""},
	} {
		data := parseLaunch(t, `"args": [{"buffer": `+c.spelling+`}]`).Args[0].Buffer
		if got, shown := hex.EncodeToString(data.expand()), data.Format(data.expand()); got != c.bytes || shown != c.shown {
			t.Errorf("%s: got %s, shown as %q", c.spelling, got, shown)
		}
	}
}

func TestBadLaunchFiles(t *testing.T) {
	value := func(spelling string) string { return `[{}, {"args": [{"value": ` + spelling + `}]}]` }
	for text, want := range map[string]string{
		"":                                       "line 1: unexpected end",
		"[\n{},\n]":                              "line 3: invalid character",
		`{"kernel": "k"}`:                        "an array of launches",
		`[{"globl": [1]}]`:                       `launch 0: json: unknown field "globl"`,
		`[{"global": [-1]}]`:                     `unexpected number -1 in "global"`,
		value(`7`):                               `launch 1: 7 needs a type, as in {"i32": 7}`,
		value(`"abc"`):                           "pairs of hexadecimal digits",
		value(`{"int": 1}`):                      "exactly one type",
		value(`{"i8": 1, "u8": 1}`):              "exactly one type",
		value(`{"i8": 128}`):                     "128 is no number of its type: value out of range",
		value(`{"u8": 1.5}`):                     "invalid syntax",
		value(`{"f16": 65520}`):                  "out of range",
		value(`{"u8": [1, 2], "count": 1}`):      "2 numbers cannot fill a count of 1",
		value(`{"u8": [], "count": 1}`):          "cannot fill",
		value(`{"u8": 0, "count": 99999999999}`): "exceed the limit",
	} {
		_, err := ParseLaunches([]byte(text))
		expectError(t, err, want)
	}
}

func TestLaunchFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "[\n  {\"kernel\": \"k\",\n   \"args\": [{\"value\": {\"i32\": 1}}, null]}\n]\n"
	want, err := ParseLaunches([]byte(clean))
	if err != nil {
		t.Fatal(err)
	}
	got, err := ParseLaunches([]byte("\ufeff" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n")))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
