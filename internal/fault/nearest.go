package fault

import (
	"fmt"
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxTypoLength bounds the work spent on a word that cannot be a typing slip.
const maxTypoLength = 64

// Unknown reports that nothing of a kind has the name, and suggests the nearest that exists.
func Unknown[Name ~string](kind string, name Name, known iter.Seq[Name]) error {
	if nearest, ok := Nearest(name, known); ok {
		return New(NotFound, "there is no %s %.80q; the nearest is %s", kind, name, nearest)
	}
	return New(NotFound, "there is no %s %.80q, nor any other %[1]s", kind, name)
}

// Nearest returns the candidate spelled most like word, and false if there are no candidates.
func Nearest[Word ~string](word Word, candidates iter.Seq[Word]) (nearest Word, found bool) {
	wanted, least := strings.ToLower(string(word[:min(len(word), maxTypoLength)])), 0
	for candidate := range candidates {
		if distance := levenshtein.ComputeDistance(wanted, strings.ToLower(string(candidate))); !found || distance < least {
			nearest, least, found = candidate, distance, true
		}
	}
	return nearest, found
}

// List names the first few of some things for a message, and counts the rest.
func List[T any](things []T, limit int, name func(T) string) string {
	var names []string
	for _, thing := range things[:min(len(things), limit)] {
		names = append(names, name(thing))
	}
	if more := len(things) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return strings.Join(names, ", ")
}
