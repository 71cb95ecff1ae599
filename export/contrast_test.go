package export_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
)

func TestATitlesOtherColoursFollowTheOneGiven(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format)
	r.Do("timeline_set", args{"background": "gray"})
	for i, title := range []args{
		{"style": "end_card", "background": "white"}, {"style": "end_card", "colour": "black"},
		{"style": "lower_third", "colour": "black"}, {"style": "label", "box": "navy"},
	} {
		title["text"], title["size"], title["accent"], title["at"], title["duration"] = "Hi", 0.3, "none", 2*i, 2
		r.Do("title_add", title)
		picture, darkest, lightest := lookAt(r, "timeline_1", 2*i+1), 255, 0
		for n := range size.X * size.Y {
			green := testenv.At(picture, float64(n%size.X)/float64(size.X), float64(n/size.X)/float64(size.Y))[1]
			darkest, lightest = min(darkest, green), max(lightest, green)
		}
		if darkest > 40 || lightest < 215 {
			t.Errorf("%v has only levels from %d to %d", title, darkest, lightest)
		}
	}
	r.Do("title_add", args{"text": "Hi", "at": 8, "style": "end_card", "colour": "yellow", "background": "white"})
	found := r.JSON("project_check", nil)
	if strings.Count(found, "title_low_contrast") != 1 || !strings.Contains(found, "The text of clip_5") {
		t.Errorf("the check finds %s", found)
	}
}
