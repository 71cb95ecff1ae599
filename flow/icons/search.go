package icons

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/agnivade/levenshtein"

	"caskfilm/internal/fault"
)

// Match is an icon that a search found.
type Match struct {
	Name string   `json:"name"`
	Tags []string `json:"tags"`
}

// What a word of a query scores, by where an icon has it.
const (
	inName       = 10
	inFormerName = 8
	wholeTag     = 6
	inTag        = 4
	// Earlier tags say more: the first gains this, the second half as much.
	firstTag = 3
	// A word that only starts one of the icon's scores this part of those.
	asPrefix = 0.35
	// Each word of a name that was not asked for costs this, so that the plain icon comes before its variants.
	perExtraWord = 2.5
	// The query is the icon's very name.
	exactName = 100
)

// maxWords is how many of a query's words count.
const maxWords = 12

var fillers = []string{"a", "an", "the", "of", "for", "with", "and", "icon", "symbol", "lucide"}

// index has, for each word in the singular, what it scores for each icon that has it.
var index = sync.OnceValue(func() map[string]map[*entry]float64 {
	all := map[string]map[*entry]float64{}
	add := func(e *entry, text string, score float64) {
		for _, word := range words(text) {
			word = singular(word)
			if all[word] == nil {
				all[word] = map[*entry]float64{}
			}
			all[word][e] = max(all[word][e], score)
		}
	}
	for _, e := range load().entries {
		add(e, e.name, inName)
		add(e, strings.Join(e.formerNames, " "), inFormerName)
		for i, tag := range e.tags {
			if strings.Contains(tag, " ") {
				add(e, tag, inTag)
			} else {
				add(e, tag, wholeTag+firstTag/float64(i+1))
			}
		}
	}
	return all
})

var vocabulary = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(index())) })

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// singular need not be a real word, as long as it is the same for both numbers.
func singular(word string) string {
	if len(word) <= 3 {
		return word
	}
	for _, ending := range [][2]string{
		{"ies", "y"}, {"ie", "y"}, {"xes", "x"}, {"ches", "ch"}, {"che", "ch"}, {"shes", "sh"}, {"sses", "ss"}, {"ss", "ss"}, {"s", ""},
	} {
		if stem, found := strings.CutSuffix(word, ending[0]); found {
			return stem + ending[1]
		}
	}
	return word
}

// scoresFor has the icons with a word, or with one that it starts. If there are none, it is taken for a slip.
func scoresFor(word string) map[*entry]float64 {
	const minPrefix, minMisspelt = 3, 4
	scores := map[*entry]float64{}
	maps.Copy(scores, index()[word])
	for _, longer := range vocabulary() {
		if len(word) >= minPrefix && strings.HasPrefix(longer, word) {
			for e, score := range index()[longer] {
				scores[e] = max(scores[e], score*asPrefix)
			}
		}
	}
	if len(scores) == 0 && len(word) >= minMisspelt {
		meant, _ := fault.Nearest(word, slices.Values(vocabulary()))
		if len(word) < 2*len(meant) && levenshtein.ComputeDistance(word, meant) <= 1+len(word)/7 {
			return index()[meant]
		}
	}
	return scores
}

func termsOf(query string) (terms []string) {
	all := words(query)
	for _, word := range all[:min(len(all), maxWords)] {
		term := singular(word)
		if (len(all) == 1 || !slices.Contains(fillers, term)) && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// extraWords counts those that were not asked for, in whichever of its names has fewest.
func (e *entry) extraWords(terms []string) int {
	asked := func(word string) bool { return slices.Contains(terms, singular(word)) }
	fewest := len(slices.DeleteFunc(words(e.name), asked))
	for _, name := range e.formerNames {
		fewest = min(fewest, len(slices.DeleteFunc(words(name), asked)))
	}
	return fewest
}

// Search ranks the icons that have any word of a query in their names or tags. Those that have more of its words come first.
// A query with no words finds all of them.
func Search(query string) (matches []Match) {
	const perTermFound = 2 * inName
	terms, totals := termsOf(query), map[*entry]float64{}
	for _, term := range terms {
		for e, score := range scoresFor(term) {
			totals[e] += score
			if score >= inTag {
				totals[e] += perTermFound
			}
		}
	}
	for e := range totals {
		totals[e] -= perExtraWord * float64(e.extraWords(terms))
	}
	if named := load().find(query); named != nil {
		totals[named] += exactName
	}
	ranked := slices.SortedFunc(maps.Keys(totals), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a.name, b.name))
	})
	if len(words(query)) == 0 {
		ranked = load().entries
	}
	for _, e := range ranked {
		matches = append(matches, Match{Name: e.name, Tags: e.tags})
	}
	return matches
}
