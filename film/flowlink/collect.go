package flowlink

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/engine/project"
	"caskfilm/engine/projectdir"
	"caskfilm/flow"
	"caskfilm/flow/compile"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/lottie"
)

// ReachesOutside reports whether the Flow project at a path has a file that is missing, or is not in a folder.
func ReachesOutside(asset library.Asset, at, folder string) bool {
	if asset.Media.Linked == nil {
		return false
	}
	linked, err := Read(at)
	if err != nil { // so nobody can say that it is whole
		return true
	}
	for own := range linked.State.Assets.Values() {
		if file, found := own.Locate(linked.Dir); !found || !naming.IsInside(file, folder) {
			return true
		}
	}
	return false
}

// Collect copies an asset's project from a path into a folder, with its history and every file of its library.
// It returns the copy's own folder.
func Collect(ctx context.Context, asset library.Asset, from string, into library.Folder, origin project.Origin) (dir string, err error) {
	dir, original := into.FreePath(library.NameOf(from)), filepath.Dir(from)
	return dir, flow.Format.Copy(ctx, original, dir, origin, func(draft *flow.State, media string) error {
		for _, own := range slices.Collect(draft.Assets.Values()) {
			file, found := own.Locate(original)
			if !found {
				return Within(asset, compile.ErrOffline(own))
			}
			copied, err := collectFile(ctx, own, file, media)
			if err != nil {
				return Within(asset, err)
			}
			own.Location = library.LocationOf(projectdir.Media(dir)+strings.TrimPrefix(copied, media), dir)
			own.Origin = file
			draft.Assets.Put(own.ID, own)
		}
		return nil
	})
}

// collectFile gives a Lottie file a folder of its own, where the images that lie beside it keep their names.
func collectFile(ctx context.Context, asset library.Asset, from, into string) (copied string, err error) {
	if asset.Media.Kind == library.Lottie && library.Ext(from) == ".json" {
		into = library.Folder(into).FreePath(fmt.Sprintf("%s (%s)", library.Stem(filepath.Base(from)), asset.ID))
		if err := collectImages(from, into); err != nil {
			return "", err
		}
	}
	copied, _, err = library.Folder(into).Collect(ctx, from, func(int64) {})
	return copied, err
}

func collectImages(animation, into string) error {
	file, err := lottie.Open(animation)
	if err != nil {
		return err
	}
	for _, name := range file.ImageNames() {
		data, err := file.ImageFile(name)
		if err != nil { // the original is drawn without it too, and says so
			continue
		}
		to := filepath.Join(into, filepath.FromSlash(name))
		_, err = library.Folder(filepath.Dir(to)).Add(filepath.Base(to), func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
