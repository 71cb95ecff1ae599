package captions

import (
	"strings"

	"caskfilm/media/speech"
)

// Find returns where a phrase starts and ends in some words, each time that it occurs.
// Case, punctuation and spacing do not matter, but words are whole.
func Find[W interface{ Written() speech.Token }](words []W, phrase string) (found [][2]int) {
	wanted := speech.Token{Text: speech.Join(speech.Tokenise(phrase))}.Plain()
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = word.Written().Plain()
	}
	// Where there are no spaces, what was taken for one word may hold several.
	inside := strings.ContainsFunc(wanted, speech.Unspaced)
	for from := 0; from < len(words) && wanted != ""; from++ {
		text, to := plain[from], from+1
		for ; to < len(words); to++ {
			mayMatch := len(text) < len(plain[from])+len(wanted) && (inside || strings.HasPrefix(wanted, text))
			if !mayMatch || strings.Contains(text, wanted) {
				break
			}
			text += plain[to]
		}
		if at := strings.Index(text, wanted); at >= 0 && at < len(plain[from]) && (inside || text == wanted) {
			found = append(found, [2]int{from, to})
			from = to - 1
		}
	}
	return found
}
