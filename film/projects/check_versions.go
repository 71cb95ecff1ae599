package projects

// checkVersions reports the timeline if it is a stale copy, and its own copies that are.
func (ck *checker) checkVersions() {
	const fix = "timeline_reframe with refresh and live makes it again, without its own cuts; timeline_set with detach keeps it as it is"
	for _, version := range ck.State.Timelines.Versions() {
		from := version.Reframing.From
		if (version.ID == ck.Timeline.ID || from == ck.Timeline.ID) && ck.State.IsStale(version) {
			ck.add(Finding{Kind: "stale_version", Fix: fix}, "%s is a stale copy of %s, whose cut is no longer the same.", version.ID, from)
		}
	}
}
