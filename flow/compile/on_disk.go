package compile

import (
	"context"

	"caskfilm/flow"
	"caskfilm/library"
)

// AsOnDisk returns a subject whose assets have the sizes and lengths that their files have now. Otherwise a file that was saved again
// would be stretched to its old shape, or cut to its old length. Each keeps its fingerprint, so that opening it warns of the change.
func (r *Renderer) AsOnDisk(ctx context.Context, subject Subject) Subject {
	var draft *flow.State
	for asset := range subject.State.Assets.Values() {
		path, presence := asset.Find(subject.Dir)
		if presence != library.Changed {
			continue
		}
		source, err := r.Prober.WithLottie().Reopen(ctx, path, asset)
		if err != nil || source.Media.Kind != asset.Media.Kind { // which is reported if the file is needed
			continue
		}
		if draft == nil {
			draft = subject.State.Draft(subject.State.Base)
		}
		asset.Media = source.Media
		draft.Assets.Put(asset.ID, asset)
	}
	if draft != nil {
		subject.State = draft
	}
	return subject
}
