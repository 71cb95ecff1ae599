package evaluate

import (
	"slices"
	"sync"

	"caskfilm/media/typeset"
)

// setBlock is the result of setting a text.
type setBlock struct {
	*typeset.Block
	longestWord float64
	err         error
}

// blockMemo keeps the last few ways in which one node's text was set.
type blockMemo struct {
	mu     sync.Mutex
	recent []memoBlock
}

type memoBlock struct {
	text typeset.Text
	setBlock
}

func (m *blockMemo) typeset(fonts *typeset.Fonts, text typeset.Text) setBlock {
	const kept = 4
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.recent, func(known memoBlock) bool { return sameText(known.text, text) }); i >= 0 {
		return m.recent[i].setBlock
	}
	set := setOrStandIn(fonts, text)
	m.recent = slices.Insert(m.recent[:min(len(m.recent), kept-1)], 0, memoBlock{text: text, setBlock: set})
	return set
}

func sameText(a, b typeset.Text) bool {
	return slices.Equal(a.Runs, b.Runs) && a.LineHeight == b.LineHeight && a.Align == b.Align && a.MaxSize == b.MaxSize &&
		a.MaxLines == b.MaxLines && a.Balance == b.Balance && a.Shrink == b.Shrink && a.MultilineHeight == b.MultilineHeight
}

func setOrStandIn(fonts *typeset.Fonts, text typeset.Text) (set setBlock) {
	set.Block, set.err = fonts.Typeset(text)
	if set.err != nil {
		text.Runs = slices.Clone(text.Runs)
		for i := range text.Runs {
			if run := &text.Runs[i]; fonts.Check(run.Typeface) != nil {
				run.Family, run.File = "", ""
			}
		}
		set.Block, _ = fonts.Typeset(text) // the first error is the one to report
	}
	if set.Block == nil {
		set.Block = &typeset.Block{Scale: 1}
	}
	for _, word := range set.Words {
		set.longestWord = max(set.longestWord, word.Size().X)
	}
	return set
}
