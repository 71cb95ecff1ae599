package projects

import (
	"context"
	"fmt"
	"slices"

	common "caskfilm/common/checks"
	"caskfilm/engine/session"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	flowcompile "caskfilm/flow/compile"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/timeline"
)

// FindingKind is a sort of problem.
type FindingKind = common.Kind

// Finding is a problem, where it is, and what mends it.
type Finding struct {
	Kind    FindingKind `json:"kind"`
	Message string      `json:"message"`
	Asset   id.Asset    `json:"asset_id,omitempty"`
	Clip    id.Clip     `json:"clip_id,omitempty"`
	Cue     id.Cue      `json:"cue_id,omitempty"`
	Shot    id.Shot     `json:"shot_id,omitempty"`
	*edit.TimeRange
	Fix string `json:"fix"`
}

// CheckResult is a page of a project's problems.
type CheckResult = common.Result[Finding]

// checker gathers findings on one timeline.
type checker struct {
	compile.Subject
	target   *edit.Seconds
	fonts    *draw.Fonts
	flow     *flowcompile.Renderer
	findings []Finding
}

// checks run in this order, which is that of how much each matters.
var checks = []func(*checker){
	(*checker).checkMedia,
	(*checker).checkModels,
	(*checker).checkFlow,
	(*checker).checkVersions,
	(*checker).checkLength,
	(*checker).checkPicture,
	(*checker).checkSlates,
	(*checker).checkStaleShots,
	(*checker).checkSync,
	(*checker).checkNests,
	(*checker).checkTitles,
	(*checker).checkBars,
	(*checker).checkUpscaling,
	(*checker).checkMusic,
	(*checker).checkMusicOverSpeech,
}

// Check looks for what would spoil the film.
func Check(ctx context.Context, c edit.Call, on edit.TimelineArg, target *edit.Seconds, page session.Page) (result CheckResult, err error) {
	subject, err := c.Subject(on.TimelineID)
	if err != nil {
		return result, err
	}
	if target.Or(1) <= 0 {
		return result, fault.New(fault.OutOfRange, "target_duration must be more than 0")
	}
	ck := &checker{Subject: subject, target: target, fonts: c.Renderer.Fonts, flow: c.Renderer.Flow}
	for _, check := range checks {
		check(ck)
	}
	ck.checkFaces(ctx, c)
	return ck.result(page), nil
}

func (ck *checker) result(page session.Page) CheckResult {
	return common.NewResult(len(ck.findings) == 0, ck.Duration(), ck.findings, page)
}

func (ck *checker) add(finding Finding, message string, args ...any) {
	finding.Message = fmt.Sprintf(message, args...)
	ck.findings = append(ck.findings, finding)
}

// clips lists the enabled clips on the tracks of a kind.
func (ck *checker) clips(kind timeline.TrackKind) (clips []timeline.Placed) {
	for _, track := range ck.State.Timelines.TracksOf(ck.Timeline.ID) {
		if track.Kind == kind && !track.Disabled {
			clips = append(clips, ck.State.Timelines.ClipsIn(track.ID, timeline.Always)...)
		}
	}
	return slices.DeleteFunc(clips, func(clip timeline.Placed) bool { return clip.Disabled })
}

func (ck *checker) checkMedia() {
	uses := ck.State.Timelines.Uses()
	redacted := library.IndexRedacted(ck.State.Assets.Values())
	for asset := range ck.State.Assets.Values() {
		if err := redacted.Check(asset, asset.Identity()); err != nil && len(uses[asset.ID]) > 0 {
			finding := Finding{Kind: "unredacted_copy", Asset: asset.ID, Fix: "clip_replace, or modifier_add a redaction"}
			ck.add(finding, "%v.", filmapp.Remedies.Explain(err))
		}
		if _, err := asset.Redacted(ck.State.Assets); err != nil {
			finding := Finding{Kind: "unredacted_still", Asset: asset.ID, Fix: "asset_save_frame"}
			if shot, exists := ck.State.Scenes.Shots.Get(asset.Provenance.Shot); exists {
				finding.Shot, finding.Fix = shot.ID, "shot_render"
			} else if asset.Provenance.Shot != "" {
				finding.Fix = "asset_remove"
			}
			ck.add(finding, "%v.", filmapp.Remedies.Explain(err))
		}
		switch _, presence := asset.Find(ck.Dir); presence {
		case library.Missing:
			ck.add(Finding{Kind: "offline_media", Asset: asset.ID, Fix: "asset_relink, with the folder that it is in now"},
				"%s is missing, and %d clips play it.", asset.Path, len(uses[asset.ID]))
		case library.Changed:
			ck.add(Finding{Kind: "changed_media", Asset: asset.ID, Fix: "library_import it again, or asset_relink to the original"},
				"%s has changed since it was imported.", asset.Path)
		}
	}
}

func (ck *checker) checkLength() {
	length := ck.Duration()
	switch over := length - ck.Timeline.Format.Rate.Snap(ck.target.Or(0)); {
	case length == 0:
		ck.add(Finding{Kind: "empty", Fix: "clip_add"}, "The timeline has nothing on it that gives it a length.")
	case ck.target != nil && over > 0:
		ck.add(Finding{Kind: "wrong_length", Fix: "clip_ripple_trim or range_extract"},
			"The film is %s longer than the target of %s.", over, ck.target.Ticks())
	case ck.target != nil && over < 0:
		ck.add(Finding{Kind: "wrong_length", Fix: "clip_add, or clip_ripple_trim into spare source"},
			"The film is %s short of the target of %s.", -over, ck.target.Ticks())
	}
}
