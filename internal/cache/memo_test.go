package cache

import "testing"

func TestAValueIsNotReadFromAnEntryWithOtherFields(t *testing.T) {
	type before struct{ Parts []struct{ Kept, Old int } }
	type after struct{ Parts []struct{ Kept, New int } }
	c, key := New(t.TempDir(), 1<<20), KeyOf("same")
	Memo(c, key, func() (before, error) { return before{[]struct{ Kept, Old int }{{1, 2}}}, nil })
	computed := 0
	for range 2 {
		got, err := Memo(c, key, func() (after, error) {
			computed++
			return after{[]struct{ Kept, New int }{{1, 2}}}, nil
		})
		if err != nil || got.Parts[0].New != 2 || computed != 1 {
			t.Errorf("got %v (%v), computed %d times", got, err, computed)
		}
	}
}
