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
	teletext := data[standard] == '1' || data[standard] == '2'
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
		if err != nil {
			return err
		}
		// A program that knows nothing of rows leaves them all at 0.
		placed := slices.ContainsFunc(read.Items, func(item *astisub.Item) bool {
			return item.InlineStyle.STLPosition.VerticalPosition > 0
		})
		for i, item := range read.Items {
			top := placed && inTopThird(*item.InlineStyle.STLPosition, teletext)
			into.add(i+1, Cue{Span: spanOf(item), Text: textOf(item, " "), Top: top})
		}
		return nil
	})
}

// inTopThird goes by a cue's row. Teletext has 23, whatever the header says (EBU Tech 3264).
func inTopThird(position astisub.STLPosition, teletext bool) bool {
	if teletext {
		position.MaxRows = 23
	}
	return 3*position.VerticalPosition < position.MaxRows
}
