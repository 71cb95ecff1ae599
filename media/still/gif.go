package still

import (
	"bufio"
	"bytes"
	"io"
)

// readGIF reads as far as the end of the first picture.
func (meta *Metadata) readGIF(f file) {
	const screen, screenFlagsAt, descriptor, extension, picture = 13, 10, 9, '!', ','
	paletteBytes := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	in := bufio.NewReader(f)
	_, err := in.Discard(screen + paletteBytes(byte(f.bigEndian(screenFlagsAt, 1))))
	for kind := byte(extension); kind == extension && err == nil; {
		var data []byte
		kind, err = in.ReadByte()
		switch kind {
		case extension:
			in.Discard(1) // its label
			data, err = readBlocks(in)
			if profile, ok := bytes.CutPrefix(data, []byte("ICCRGBG1012")); ok {
				meta.profile = profile
			}
		case picture:
			in.Discard(descriptor - 1)
			flags, _ := in.ReadByte()
			in.Discard(paletteBytes(flags) + 1) // and the size of its codes
			_, err = readBlocks(in)
		}
	}
	meta.Truncated = err != nil
}

// readBlocks joins a run of blocks, and keeps no more of them than a profile can be.
func readBlocks(in *bufio.Reader) (data []byte, err error) {
	var block [255]byte
	for {
		length, err := in.ReadByte()
		if err != nil || length == 0 {
			return data, err
		}
		if _, err := io.ReadFull(in, block[:length]); err != nil {
			return nil, err
		}
		if len(data) < MaxProfileBytes {
			data = append(data, block[:length]...)
		}
	}
}
