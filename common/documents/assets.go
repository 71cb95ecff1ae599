package documents

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/library/probe"
)

// DescribeAsset returns an asset of the project in a folder as a document has it: with a fingerprint and media only where its file
// cannot be asked.
func DescribeAsset(asset library.Asset, dir string) library.Asset {
	path, presence := asset.Find(dir)
	asset.Path = cmp.Or(path, asset.Path)
	present := presence == library.Present && asset.Media.Geometry.MissingFile(path) == ""
	if present && len(asset.Modifiers.Redactions()) == 0 { // those hold only for that file, read in that way
		asset.Fingerprint, asset.Media = library.Fingerprint{}, library.Media{}
	}
	return asset
}

// RelativeTo makes an asset's paths relative to a folder, if one is given.
func RelativeTo(folder string, asset library.Asset) library.Asset {
	folder = RealPath(folder)
	relative := func(path string) string {
		if near, err := filepath.Rel(folder, path); err == nil && path != "" {
			return filepath.ToSlash(near)
		}
		return path
	}
	asset.Path, asset.Origin = relative(asset.Path), relative(asset.Origin)
	return asset
}

// LocateAsset gives an asset that was read from a document in a folder its id, and absolute paths.
func LocateAsset(asset library.Asset, folder string, ids id.Counters) library.Asset {
	asset.ID = IDOrNext(asset.ID, ids)
	asset.Path = Absolute(folder, asset.Path)
	asset.Origin = Absolute(folder, asset.Origin)
	return asset
}

// Absolute resolves a path in a document that lies in a folder.
func Absolute(folder, path string) string {
	if user, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(user, path[1:])
	} else if path != "" && !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	return naming.OnDisk(path)
}

// RealPath follows a folder's links, since .. leads out of where it really is.
func RealPath(folder string) string {
	if real, err := filepath.EvalSymlinks(folder); err == nil && folder != "" {
		return real
	}
	return folder
}

// ProbeAsset believes what a document says of a file only if that is away or has changed. Rendering never does.
func ProbeAsset(ctx context.Context, prober *probe.Prober, asset library.Asset, dir string) (library.Asset, error) {
	asset.Location = asset.MovedTo(library.FileOf(asset.Path), dir)
	asset.Name = cmp.Or(asset.Name, library.NameOf(asset.Path))
	if asset.Media.Kind != "" {
		if path, presence := asset.Find(dir); presence != library.Present || asset.Media.Geometry.MissingFile(path) != "" {
			return asset, nil
		}
	}
	source, err := prober.Reopen(ctx, asset.Path, asset)
	if fault.Is(err, fault.NotFound) {
		return asset, fault.New(fault.NotFound, "there is no file at %s", asset.Path)
	}
	if err == nil {
		asset.Fingerprint, asset.Media = source.Fingerprint, source.Media
	}
	return asset, err
}

// CheckMedia is for what a document says of a file that is not there.
func CheckMedia(media library.Media) error {
	seen := media.Kind == library.Video || media.Kind == library.Image
	geometry := media.Geometry
	escapes := func(file string) bool { return !filepath.IsLocal(file) }
	if (media.Kind == library.Model) != (geometry != nil) || geometry != nil && slices.ContainsFunc(geometry.Files, escapes) {
		return fault.Invalid("a model has a geometry, whose files are within its folder, and nothing else does")
	}
	if media.Kind == "" || seen != (media.Picture != nil) || media.Kind == library.Audio && media.Sound == nil {
		return fault.Invalid("it needs a kind, and the picture or the sound that its kind has")
	}
	if media.Linked != nil && media.Kind != library.Video {
		return fault.Invalid("a linked project is a video")
	}
	if !seen {
		return nil
	}
	if aspect := media.Picture.PixelAspect; aspect != (library.PixelAspect{}) && min(aspect.Width, aspect.Height) < 1 {
		return fault.Invalid("pixel_aspect needs a width and a height")
	}
	width, height := media.Picture.DisplaySize()
	shortest, longest := min(width, height, media.Picture.CropRect().Dx()), max(width, height)
	return InvalidIf(shortest < 1 || longest > library.MaxSide, "a picture's sides are from 1 to %d", library.MaxSide)
}
