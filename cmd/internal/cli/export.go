package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/common/documents"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/preset"
	"caskfilm/internal/limit"
	"caskfilm/mcp/client"
)

// ExportCommand returns an app's export command, with some flags of its own among those that every app has.
func ExportCommand(action urfave.ActionFunc, presets []preset.Name, own ...urfave.Flag) *urfave.Command {
	return &urfave.Command{
		Name:      "export",
		Usage:     "export the films of projects and documents",
		ArgsUsage: "PROJECT|DOCUMENT... -o FILE|--out-dir DIR",
		Flags:     slices.Concat(outputFlags(presets), own, encodingFlags()),
		Action: func(c *urfave.Context) error {
			if c.String("output") == "" && c.String("out-dir") == "" {
				return errors.New("say where the film goes: -o film.mp4, or --out-dir FOLDER for several")
			}
			return action(c)
		},
	}
}

func outputFlags(presets []preset.Name) []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "the `FILE` to write, with the preset's ending; with --data, a name like '{{name}}.mp4'"},
		&urfave.StringFlag{Name: "out-dir", Usage: "the `FOLDER` for several films"},
		&urfave.StringSliceFlag{Name: "preset", Usage: fmt.Sprint("one or more `NAMES` of ", presets, "; the first is the default")},
		&urfave.StringFlag{Name: "data", Usage: "make a film for each row of a `CSV` file"},
		&urfave.StringFlag{Name: "encoding", Usage: "the `ENCODING` of that file, if it is not UTF-8"},
		&urfave.StringFlag{Name: "start", Usage: "export from these `SECONDS` on"},
		&urfave.StringFlag{Name: "end", Usage: "export up to these `SECONDS`"},
	}
}

func encodingFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.IntFlag{
			Name: "width", DefaultText: "the film's", Usage: "scale to fit these `PIXELS`",
			Action: Limited[preset.Encoding, int]("Width"),
		},
		&urfave.IntFlag{
			Name: "height", DefaultText: "the film's", Usage: "scale to fit these `PIXELS`",
			Action: Limited[preset.Encoding, int]("Height"),
		},
		&urfave.IntFlag{
			Name: "crf", DefaultText: "the preset's", Usage: "the `QUALITY`: lower is better and larger",
			Action: Limited[preset.Encoding, int]("CRF"),
		},
		&urfave.Float64Flag{
			Name: "max-megabytes", DefaultText: "any size", Usage: "lower the quality as far as it takes to stay within these `MEGABYTES`",
			Action: Limited[preset.Encoding, float64]("MaxMegabytes"),
		},
		&urfave.Float64Flag{
			Name: "loudness", DefaultText: "the preset's", Usage: "bring the mix to these `LUFS`",
			Action: Limited[preset.Encoding, float64]("Loudness"),
		},
		&urfave.BoolFlag{Name: "hardware", Usage: "use a hardware encoder, if one works"},
		&urfave.BoolFlag{Name: "overwrite", Usage: "replace files that are in the way"},
		&urfave.BoolFlag{Name: "check", Usage: "say what would be made, skipped or refused, and write nothing"},
		JSONFlag, ProjectFlag, InstanceFlag,
	}
}

// wordStart matches where a word begins inside a field's name.
var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// Limited holds a flag to the range that the tools give a field of their arguments.
func Limited[Args any, N int | float64](name string) func(*urfave.Context, N) error {
	field, _ := reflect.TypeFor[Args]().FieldByName(name)
	limits := limit.Of(field)
	flag := strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2"))
	return func(_ *urfave.Context, value N) error {
		if !limits.Contains(float64(value)) {
			low, high := limits.Bounds()
			return fmt.Errorf("--%s is %v; it must be from %v to %v", flag, value, low, high)
		}
		return nil
	}
}

func presetsOf(c *urfave.Context) (names []preset.Name) {
	for name := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(strings.Join(c.StringSlice("preset"), " "), ",", " "))) {
		if !slices.Contains(names, preset.Name(name)) {
			names = append(names, preset.Name(name))
		}
	}
	return names
}

// IsBatch reports whether the flags ask for more than one film of a project, which a running engine would show as a job.
func IsBatch(c *urfave.Context) bool {
	several := c.NArg() > 1 || len(presetsOf(c)) > 1
	batchFlags := c.String("out-dir") != "" || c.String("data") != "" || c.Bool("check")
	return several || batchFlags || documents.IsDocument(cmp.Or(c.Args().First(), c.String("project")))
}

// EncodingOf reads the flags that say how a film is encoded. Its preset is the first that is named.
func EncodingOf(c *urfave.Context) preset.Encoding {
	encoding := preset.Encoding{
		Width:        c.Int("width"),
		Height:       c.Int("height"),
		CRF:          c.Int("crf"),
		MaxMegabytes: c.Float64("max-megabytes"),
		Loudness:     c.Float64("loudness"),
		Hardware:     c.Bool("hardware"),
	}
	if names := presetsOf(c); len(names) > 0 {
		encoding.Preset = names[0]
	}
	return encoding
}

// ExportFilm has the engine export one film, and follows the job. The tool reads the path and the times as they were typed.
// It is also given the fields of some options.
func ExportFilm(c *urfave.Context, s *Connection, options any) error {
	args := client.Args{"path": c.String("output"), "start": c.String("start"), "end": c.String("end"), "overwrite": c.Bool("overwrite")}
	encoded, err := json.Marshal(options)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(encoded, &args); err != nil {
		return err
	}
	status, err := client.Ask[jobs.Status](c.Context, s.Call, "export_start", args)
	if err != nil {
		return err
	}
	result, err := Follow[export.Result](c.Context, s, status.ID)
	if err != nil {
		return err
	}
	return Show(c, result, func() { printResult(result) })
}

func printResult(result export.Result) {
	for _, warning := range result.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
	fmt.Printf("%s: %d frames (%d copied, %d reused, %d encoded), %.1f MB, in %.1f s\n",
		result.Path, result.Frames, result.Copied, result.Reused, result.Encoded, float64(result.Bytes)/1e6, result.Elapsed)
}
