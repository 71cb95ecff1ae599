package projects

import (
	"maps"
	"slices"

	"caskfilm/film/flowlink"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// checkFlow looks at the Flow projects that the timeline plays, as they are now.
func (ck *checker) checkFlow() {
	played := map[id.Asset][]timeline.Placed{}
	for _, clip := range slices.Concat(ck.clips(timeline.Video), ck.clips(timeline.Audio), ck.clips(timeline.Music)) {
		if asset, _ := ck.State.Assets.Get(clip.Asset); asset.Media.Linked != nil {
			played[asset.ID] = append(played[asset.ID], clip)
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(played), id.Compare) {
		asset, _ := ck.State.Assets.Get(name)
		project, found, err := flowlink.Open(asset, ck.Dir)
		if !found { // which is a finding of its own
			continue
		}
		if err == nil {
			ck.checkValues(played[name], project.Names())
			err = ck.flow.CheckWhole(project.Subject)
		}
		if err != nil {
			finding := Finding{Kind: "broken_flow_project", Asset: name, Fix: "mend it in Cask Flow"}
			ck.add(finding, "Something is wrong %v.", flowlink.Within(asset, err))
		}
	}
}

func (ck *checker) checkValues(clips []timeline.Placed, names []string) {
	for _, clip := range clips {
		shown := !clip.Hidden && ck.State.Timelines.TrackOf(clip.Clip).Kind == timeline.Video
		if unfilled := flowlink.UnfilledWarning(clip.Clip, names); shown && unfilled != "" {
			ck.add(Finding{Kind: "unfilled_title", Clip: clip.ID, Fix: "title_set with values, or export_start with data"}, "%s.", unfilled)
		}
	}
}
