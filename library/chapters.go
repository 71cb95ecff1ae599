package library

import "regexp"

// A GoPro divides a long recording into chapters, and numbers the chapter before the recording: GX020041 follows GX010041,
// and on older models GP010041 follows GOPR0041. The letters tell of the codec or the mode, and all share one count of recordings.
var chapterName = regexp.MustCompile(`(?i)^G(?:OPR|[HXPSL](\d\d))(\d{4})(\D.*)?$`)

// byRecording returns a name that sorts a camera's files as they were shot. Any other is left as it is.
func byRecording(stem string) string { return chapterName.ReplaceAllString(stem, "GOPR$2 0$1$3") }
