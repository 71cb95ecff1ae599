package filmapp

import "caskfilm/internal/fault"

// Remedies puts the hints of shared code in terms of Film's tools.
var Remedies = fault.Remedies{
	fault.ListStreams:       "asset_get lists the streams",
	fault.PickSoundStream:   "asset_interpret with sound_stream picks one alone",
	fault.PickChannel:       "asset_interpret picks one",
	fault.ResetReading:      "to read it anew, switch off any redactions and asset_interpret it with reset",
	fault.RelinkByPath:      "give asset_relink its asset_id and the right path",
	fault.UseRedactedCopy:   "clip_replace its clips with {subject}, or give it a redaction of its own, which may be switched off",
	fault.SuspendRedactions: "switch them off with modifier_set, bring the new picture in, then switch them on and check them with asset_render_frame",
	fault.RenderShotAgain:   "shot_render {subject} again, or if that is gone, delete its clips and card and asset_remove it",
	fault.SaveStillAgain:    "asset_save_frame it again, clip_replace its clips and asset_remove it",
	fault.AnimateWholeModel: "prop_animate moves it as a whole",
	fault.ListParameters:    "modifier_catalog marks the parameters that can",
	fault.CopyProject:       "project_duplicate saves a copy that can be edited",
	fault.Transcribe:        "clip_transcribe gives words to a track that follows speech",
}
