package projects

import (
	"fmt"

	"caskfilm/film/edit"
	"caskfilm/film/shots"
	"caskfilm/scenes"
)

// checkModels finds those that have lost a buffer or a texture.
func (ck *checker) checkModels() {
	for asset := range ck.State.Assets.Values() {
		if asset.Media.Geometry == nil {
			continue
		}
		if path, found := asset.Locate(ck.Dir); found && asset.Media.Geometry.MissingFile(path) != "" {
			ck.add(Finding{Kind: "offline_media", Asset: asset.ID, Fix: "put the file back, or asset_relink to a whole copy of the model"},
				"%s is missing, and the model %s needs it.", asset.Media.Geometry.MissingFile(path), asset.Name)
		}
	}
}

func (ck *checker) checkStaleShots() {
	v, uses := edit.View{State: ck.State, Dir: ck.Dir}, ck.State.Timelines.Uses()
	for scene := range v.Scenes.All.Keys() {
		digests := shots.NewDigester(v, scene)
		for _, shot := range v.Scenes.ShotsOf(scene) {
			for _, pass := range digests.StalePasses(shot) {
				finding := Finding{Kind: "stale_shot", Shot: shot.ID, Asset: shot.Renders[pass].Asset, Fix: "shot_render"}
				if pass != scenes.ColourPass {
					finding.Fix += fmt.Sprintf(", with pass %s", pass)
				}
				ck.add(finding, "%s has changed since it was rendered, and %d clips play the old render.", shot.Name, len(uses[finding.Asset]))
			}
		}
	}
}
