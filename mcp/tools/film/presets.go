package film

import (
	"context"

	"caskfilm/common/exports"
	"caskfilm/export/preset"
	"caskfilm/film/edit"
)

var presetsTools = []tool{
	read(spec{
		Name: "export_list_presets", Title: "List the export presets", Profile: all,
		Description: "What each preset is for, the `endings` of its files, and a `problem` if this machine's ffmpeg cannot make it.",
	}, withoutArgs(func(ctx context.Context, _ edit.Call) (exports.Presets, error) {
		return exports.ListPresets(ctx, preset.All)
	})),
}
