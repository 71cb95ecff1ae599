package subtitle

import (
	"errors"
	"slices"
	"strings"

	"github.com/asticode/go-astisub"

	"caskfilm/internal/fault"
)

func readSTL(data string, into *File) error {
	const header, block = 1024, 128
	if len(data) < header || !strings.HasPrefix(data[3:], "STL") {
		return errors.New("it does not start as an EBU STL file does")
	}
	if (len(data)-header)%block != 0 {
		return errors.New("it ends in the middle of a cue")
	}
	// Teletext shows only what follows a start of box. A file that has none is open subtitles, whatever it says.
	const standard, textField, startOfBox = 11, 16, 0x0b
	blocks := slices.Collect(slices.Chunk([]byte(data[header:]), block))
	if !slices.ContainsFunc(blocks, func(cue []byte) bool { return slices.Contains(cue[textField:], startOfBox) }) {
		data = data[:standard] + "0" + data[standard+1:]
	}
	return fault.Catch(func() error {
		read, err := astisub.ReadFromSTL(strings.NewReader(data), astisub.STLOptions{})
		// Some files give a start of programme, such as 10:00:00:00, and yet count from zero.
		if err == nil && !slices.ContainsFunc(read.Items, func(item *astisub.Item) bool { return item.EndAt > 0 }) {
			read.Add(read.Metadata.STLTimecodeStartOfProgramme)
		}
		for i := 0; err == nil && i < len(read.Items); i++ {
			into.add(i+1, Cue{Span: spanOf(read.Items[i]), Text: textOf(read.Items[i], " ")})
		}
		return err
	})
}
