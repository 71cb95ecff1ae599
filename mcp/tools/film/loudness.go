package film

import "caskfilm/film/timelines"

var loudnessTools = []tool{
	read(spec{
		Name: "timeline_measure_loudness", Title: "Measure the mix's loudness", Profile: all,
		Description: "EBU R128 loudness, range and true peak of the mix as it is exported, and where it would clip if it were not `limited`." + mayAnswerWithJob,
	}, timelines.MeasureMix),
}
