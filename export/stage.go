package export

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"caskfilm/internal/fault"
	"caskfilm/internal/ffmpeg"
	"caskfilm/library"
)

// rendererVersion changes whenever the same recipe would give other pixels or samples. It is in every cache key.
const rendererVersion = 1

// stage is an ffmpeg command that renders some recipes one after another.
type stage struct {
	ffmpeg.Graph
	sources Catalog
	threads int
	// fromStart decodes every file from its beginning instead of seeking.
	fromStart bool
	// tables are the colour tables that the graph names. ffmpeg runs in the folder that holds them, so no path enters a graph.
	tables map[string]library.Colour
	// vouched has, for each input, the source whose fault it is if a packet cannot be decoded. It is empty
	// for a broadcast, where any start may be among packets that were never meant to be.
	vouched []SourceID
	// damaged lists those that had such packets, once the stage has run.
	damaged []SourceID
}

// errShort means that ffmpeg ended without making every frame.
var errShort = errors.New("frames are missing")

// perform calls run with a stage, and if frames go missing, once more without seeking.
// A seek can land after the frame that is wanted when a file's index is wrong.
func perform(sources Catalog, recipes []Recipe, threads int, run func(*stage) error) error {
	for _, fromStart := range []bool{false, true} {
		err := run(&stage{sources: sources, threads: threads, fromStart: fromStart, tables: map[string]library.Colour{}})
		if !errors.Is(err, errShort) {
			return err
		}
	}
	files := map[string]bool{}
	var names string
	for _, recipe := range recipes {
		for _, footage := range recipe.Picture.node().footage() {
			if path := sources[footage.Source].Path; !files[path] {
				files[path], names = true, names+" "+path
			}
		}
	}
	return fault.New(fault.BadMedia, "some frames could not be decoded, so one of these files is damaged:%s", names)
}

func (s *stage) open(source *Source, input ffmpeg.Input) ffmpeg.Pad {
	s.vouched = append(s.vouched, source.ID)
	if source.Broadcast() {
		s.vouched[len(s.vouched)-1] = ""
	}
	return s.Open(input, source.Media.Picture.Stream)
}

func (s *stage) add(recipe Recipe) ffmpeg.Pad {
	return recipe.Picture.node().render(&rendering{s, recipe.Format.Rate, recipe.Frames}, recipe.size())
}

// run runs the graph in a folder, with some streams joined end to end as its output.
func (s *stage) run(ctx context.Context, command ffmpeg.Command, parts []ffmpeg.Pad, finish []ffmpeg.Filter, url string, options ffmpeg.Options) error {
	for name, colour := range s.tables {
		if err := os.WriteFile(filepath.Join(command.Dir, name), toDelivery(colour), 0o600); err != nil {
			return err
		}
	}
	joined := s.Join(parts, append([]ffmpeg.Filter{ffmpeg.F("concat=n=%v", len(parts))}, finish...)...)
	options["threads"], options["filter_complex_threads"] = strconv.Itoa(s.threads), strconv.Itoa(s.threads)
	options["map_metadata"], options["map_chapters"] = "-1", "-1" // which would become tracks of their own
	options["max_error_rate"] = "1"                               // damage is judged here, by the frames that come out
	command.Args = s.To(joined, url, options)
	complaints, err := ffmpeg.Run(ctx, command)
	for _, input := range complaints.Undecodable {
		if s.vouched[input] != "" {
			s.damaged = append(s.damaged, s.vouched[input])
		}
	}
	return err
}
