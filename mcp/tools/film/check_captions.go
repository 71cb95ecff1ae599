package film

import (
	"context"

	"caskfilm/film/edit"
	"caskfilm/film/projects"
)

var checkCaptionsTools = []tool{
	read(spec{
		Name: "captions_check", Title: "Check that the captions can be read", Profile: all,
		Description: "Finds captions that are too fast, too brief, too large for the safe area or over a title, missing glyphs, and words that the recogniser doubted.",
	}, func(ctx context.Context, c edit.Call, in captionPageArgs) (projects.CheckResult, error) {
		return projects.CheckCaptions(c, in.CaptionRangeArg, in.Page)
	}),
}
