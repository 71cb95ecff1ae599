package code

import (
	"slices"
	"strings"
)

// Gone stands for the place of a token that only one version has.
const Gone = -1

// Diff returns, for each token of the new version, which of the old it is. Whole lines are matched first, in order and then wherever
// they have moved to; then the tokens of the lines that are left between those.
func Diff(before, after []Token) (sources []int) {
	d := differ{before: before, after: after, sources: slices.Repeat([]int{Gone}, len(after)), taken: make([]bool, len(before))}
	old, fresh := linesOf(before), linesOf(after)
	var anchors [][2]line
	for _, pair := range commonSubsequence(textsOf(old), textsOf(fresh)) {
		anchors = append(anchors, [2]line{old[pair[0]], fresh[pair[1]]})
		d.keepLine(old[pair[0]], fresh[pair[1]])
	}
	d.keepMovedLines(old, fresh)
	var done [2]line
	for _, next := range append(anchors, [2]line{{from: len(before)}, {from: len(after)}}) {
		d.keepTokens(line{from: done[0].to, to: next[0].from}, line{from: done[1].to, to: next[1].from})
		done = next
	}
	return d.sources
}

type differ struct {
	before, after []Token
	sources       []int
	taken         []bool
}

// line is a range of tokens.
type line struct {
	from, to int
	text     string
}

func linesOf(tokens []Token) (lines []line) {
	for from := 0; from < len(tokens); {
		var text strings.Builder
		to := from
		for ; to < len(tokens) && tokens[to].Line == tokens[from].Line; to++ {
			text.WriteString(tokens[to].Text + " ")
		}
		lines = append(lines, line{from: from, to: to, text: text.String()})
		from = to
	}
	return lines
}

func textsOf(lines []line) (texts []string) {
	for _, l := range lines {
		texts = append(texts, l.text)
	}
	return texts
}

func (d *differ) keep(old, fresh int) { d.sources[fresh], d.taken[old] = old, true }

func (d *differ) keepLine(old, fresh line) {
	for i := range fresh.to - fresh.from {
		d.keep(old.from+i, fresh.from+i)
	}
}

// keepMovedLines leaves out those as short as a closing brace, which are alike by chance.
func (d *differ) keepMovedLines(old, fresh []line) {
	const shortest = 8
	for _, l := range fresh {
		if d.sources[l.from] != Gone || len(l.text) < shortest {
			continue
		}
		if i := slices.IndexFunc(old, func(o line) bool { return o.text == l.text && !d.taken[o.from] }); i >= 0 {
			d.keepLine(old[i], l)
		}
	}
}

// keepTokens keeps none if the two have only marks in common, since those would fly about between unrelated lines.
func (d *differ) keepTokens(old, fresh line) {
	var indexes [2][]int
	var texts [2][]string
	for i := old.from; i < old.to; i++ {
		if !d.taken[i] {
			indexes[0], texts[0] = append(indexes[0], i), append(texts[0], d.before[i].Text)
		}
	}
	for i := fresh.from; i < fresh.to; i++ {
		if d.sources[i] == Gone {
			indexes[1], texts[1] = append(indexes[1], i), append(texts[1], d.after[i].Text)
		}
	}
	pairs := commonSubsequence(texts[0], texts[1])
	if slices.ContainsFunc(pairs, func(pair [2]int) bool { return inWord(rune(texts[0][pair[0]][0])) }) {
		for _, pair := range pairs {
			d.keep(indexes[0][pair[0]], indexes[1][pair[1]])
		}
	}
}

// maxCells bounds the time and memory of a comparison. Past it, only the ends that two lists share are kept.
const maxCells = 4 << 20

// commonSubsequence pairs equal items in order, so as to keep the most characters.
func commonSubsequence(a, b []string) (pairs [][2]int) {
	start, end := 0, 0
	for ; start < min(len(a), len(b)) && a[start] == b[start]; start++ {
		pairs = append(pairs, [2]int{start, start})
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	if x, y := a[start:len(a)-end], b[start:len(b)-end]; len(x)*len(y) <= maxCells {
		// best[i*width+j] is the most that x[i:] and y[j:] can keep.
		width := len(y) + 1
		best := make([]int32, (len(x)+1)*width)
		for i := len(x) - 1; i >= 0; i-- {
			for j := len(y) - 1; j >= 0; j-- {
				if at := i*width + j; x[i] == y[j] {
					best[at] = best[at+width+1] + int32(len(x[i]))
				} else {
					best[at] = max(best[at+width], best[at+1])
				}
			}
		}
		for i, j := 0, 0; i < len(x) && j < len(y); {
			switch at := i*width + j; {
			case x[i] == y[j]:
				pairs = append(pairs, [2]int{start + i, start + j})
				i, j = i+1, j+1
			case best[at+width] >= best[at+1]:
				i++
			default:
				j++
			}
		}
	}
	for ; end > 0; end-- {
		pairs = append(pairs, [2]int{len(a) - end, len(b) - end})
	}
	return pairs
}
