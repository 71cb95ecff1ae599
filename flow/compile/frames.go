package compile

import (
	"context"

	"golang.org/x/sync/errgroup"

	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/flow/drawing"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/fault"
	"caskfilm/internal/process"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
)

// frameScanner goes through a film for what its export must know before anything is painted.
type frameScanner struct {
	scene  *evaluate.Scene
	drawer *drawing.Drawer
	format mediatime.Format
	span   mediatime.Range
}

// scannedFrame is what is kept of a display tree.
type scannedFrame struct {
	digest  display.Digest
	images  []display.ImageID
	showing []sighting
}

func scan(tree display.Frame) scannedFrame {
	return scannedFrame{digest: tree.Digest(), images: imagesIn(tree)}
}

// addTo puts the frame in a catalog, with the function that makes its tree again.
func (f scannedFrame) addTo(catalog picture.Catalog, scene *evaluate.Scene, tree func() display.Frame) {
	catalog.Trees[f.digest] = picture.Tree{Frame: tree, Images: f.images, Verify: scene.VerifyFonts}
	addEmoji(catalog, scene.Fonts(), f.images)
}

// scanWindow is how many frames are scanned side by side.
const scanWindow = 256

// sections puts the film's trees in a catalog, and returns a section for each piece.
func (s frameScanner) sections(ctx context.Context, catalog picture.Catalog, alpha bool) ([]export.Section, error) {
	count := int(s.format.Rate.Count(s.span.Length()))
	digests, cuts := make([]display.Digest, 0, count), cutter{rate: s.format.Rate}
	for len(digests) < count {
		window, err := s.scanAll(ctx, len(digests), min(scanWindow, count-len(digests)))
		if err != nil {
			return nil, err
		}
		for _, frame := range window {
			at := s.timeOf(len(digests))
			frame.addTo(catalog, s.scene, func() display.Frame { return s.drawer.Frame(at) })
			digests = append(digests, frame.digest)
			cuts.add(frame.showing)
		}
	}
	var sections []export.Section
	bounds := append(cuts.starts(), count)
	for i, from := range bounds[:len(bounds)-1] {
		painted := picture.NewPainted(digests[from:bounds[i+1]], s.format.Size(), alpha)
		recipe := picture.Recipe{Format: s.format, Frames: bounds[i+1] - from, Picture: painted}
		sections = append(sections, export.Section{Start: s.timeOf(from), Recipe: recipe})
	}
	return sections, nil
}

func (s frameScanner) timeOf(frame int) mediatime.Ticks {
	return s.span.Start + s.format.Rate.Time(int64(frame))
}

func (s frameScanner) scanAll(ctx context.Context, first, count int) ([]scannedFrame, error) {
	frames := make([]scannedFrame, count)
	err := inParallel(ctx, count, func(i int) error {
		at := s.timeOf(first + i)
		frames[i] = scan(s.drawer.Frame(at))
		frames[i].showing = s.scenesAt(at)
		return nil
	})
	return frames, err
}

// scenesAt lists the scenes that are on the screen: the nodes of the top level, and below those the outermost with a start or an end.
// Whether a node is one does not depend on its siblings, so adding a node moves no cut at another time.
func (s frameScanner) scenesAt(at mediatime.Ticks) (showing []sighting) {
	var visit func(parent *evaluate.Node)
	visit = func(parent *evaluate.Node) {
		for _, node := range parent.Children {
			timed := node.Model.Start != 0 || node.Model.End != 0
			if (timed || parent.Parent == nil) && node.Opacity > 0 && !node.ScreenBounds().Intersect(s.scene.Frame()).Empty() {
				showing = append(showing, sighting{scene: node.Model.ID, age: int(s.format.Rate.Count(at - node.Model.Start))})
			}
			if !timed {
				visit(node)
			}
		}
	}
	visit(s.scene.At(at).Root)
	return showing
}

// inParallel shares some numbers among the cores, giving each a run of them.
func inParallel(ctx context.Context, count int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	workers := min(process.Cores(), count)
	for worker := range workers {
		group.Go(func() error {
			for i := worker * count / workers; i < (worker+1)*count/workers; i++ {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := fault.Catch(func() error { return do(i) }); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
