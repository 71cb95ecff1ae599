package probe

import (
	"testing"

	"caskfilm/library/decode"
)

func FuzzSequenceShape(f *testing.F) {
	f.Add([]byte("\x67\x64\x00\x0c\xac\x3b\x50\xb0\x4b\x42\x00\x00\x03\x00\x02\x00\x00\x03\x00\x3d\x08"))
	f.Add([]byte("\x42\x01\x01\x01\x60\x00\x00\x03\x00\x90\x00\x00\x03\x00\x00\x03\x00\x78" +
		"\xa0\x03\xc0\x80\x10\xe5\x96\x66\x69\x24\xca\xe0\x10"))
	f.Fuzz(func(t *testing.T, unit []byte) {
		for codec := range decode.NALCodecs {
			if found, _ := sequenceShape(codec, unit); found.aspect.Ratio() <= 0 {
				t.Errorf("%s has %+v", codec, found)
			}
		}
	})
}
