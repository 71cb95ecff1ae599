package film

import "caskfilm/film/exports"

var presetsTools = []tool{
	read(spec{
		Name: "export_list_presets", Title: "List the export presets", Profile: all,
		Description: "What each preset is for, the `endings` of its files, and a `problem` if this machine's ffmpeg cannot make it.",
	}, withoutArgs(exports.ListPresets)),
}
