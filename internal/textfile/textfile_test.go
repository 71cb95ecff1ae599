package textfile_test

import (
	"strings"
	"testing"

	"caskfilm/internal/textfile"
)

func TestBadBytesAreRefusedWithTheirLine(t *testing.T) {
	for name, c := range map[string]struct{ data, encoding string }{
		"unmarked":          {"a\nb\xe9\n", ""},
		"after a mark":      {"\xef\xbb\xbfa\nb\xe9\n", ""},
		"marked and named":  {"\xef\xbb\xbfa\nb\xe9\n", "windows-1252"},
		"named UTF-8":       {"a\nb\xe9\n", "utf-8"},
		"half a surrogate":  {"\xff\xfea\x00\n\x00\x00\xd8b\x00", ""},
		"cut-off UTF-16":    {"\xfe\xff\x00a\x00\n\x00", ""},
		"another code page": {"a\n\x81 b", "shift_jis"},
	} {
		if text, err := textfile.Decode([]byte(c.data), c.encoding); err == nil || !strings.HasPrefix(err.Error(), "line 2 ") {
			t.Errorf("%s gives %q, %v", name, text, err)
		}
	}
	if text, err := textfile.Read(strings.NewReader("\xef\xbb\xbfa\xe9")); err == nil {
		t.Errorf("Read gives %q", text)
	}
}

func TestAReplacementCharacterInTheFileIsText(t *testing.T) {
	for _, data := range []string{"é\n\ufffd", "\ufeffé\n\ufffd", "\xff\xfe\xe9\x00\n\x00\xfd\xff"} {
		if text, err := textfile.Read(strings.NewReader(data)); text != "é\n\ufffd" || err != nil {
			t.Errorf("%q gives %q, %v", data, text, err)
		}
	}
}
