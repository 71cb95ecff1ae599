package preset

import "caskfilm/media/ffmpeg"

// Lottie is the preset that writes shapes and keyframes, not pixels. It is among [Graphics], and not among [All].
const Lottie Name = "lottie"

// DotLottieEnding is that of a Lottie file in a zip archive.
const DotLottieEnding = ".lottie"

var lottie = Preset{
	Name: Lottie, Does: "Lottie: shapes and keyframes with alpha, for web pages and apps. It has no sound, video or blur.",
	Files: []File{{Ending: ".json"}, {Ending: DotLottieEnding}}, Picture: ffmpeg.Options{},
}
