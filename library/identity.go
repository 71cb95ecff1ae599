package library

import (
	"context"
	"iter"
	"os"
	"slices"

	"caskfilm/internal/fault"
)

// Identity is the fingerprint of what was imported, with its content if this machine has learned that since.
func (a Asset) Identity() Fingerprint {
	if a.Fingerprint.Content == "" {
		if first, ok := hashes.lookup(firstHashKey(a.Path, a.Fingerprint)); ok {
			return first
		}
	}
	return a.Fingerprint
}

// Matches reports whether a file has what was imported, as far as their fingerprints go.
func (a Asset) Matches(file Fingerprint) bool { return a.Identity().SameContent(file) }

// MatchesAt is Matches for a file in a place, of which this machine may know more.
func (a Asset) MatchesAt(path string, file Fingerprint) bool {
	return a.compare(path, file) != different
}

// VerifyContent reads a file through if only that can tell whether it is still what was imported.
func (a Asset) VerifyContent(ctx context.Context, path string) error {
	file, err := FingerprintOf(path)
	if err == nil && a.compare(path, file) == unhashed {
		_, err = IdentifyWhole(ctx, path)
	}
	return err
}

// comparison is how a file stands to what was imported.
type comparison int

const (
	same comparison = iota
	different
	// unhashed has the same samples, but has been written since, and not yet hashed.
	unhashed
)

// compare goes by content where both have been hashed. Otherwise it trusts their samples only while the file has not been written.
func (a Asset) compare(path string, file Fingerprint) comparison {
	own := a.Identity()
	redated := file.Modified != own.Modified
	switch {
	case !own.SameContent(file):
		return different
	case own.Content == "" && redated && path == a.Path && hashes.has(hashStartedKey(path, own)):
		return different // it was written over here before it could be hashed, so nothing can show that it is the same
	case own.Content != "" && file.Content == "" && (redated || hashes.has(firstHashKey(path, file))):
		return unhashed // unzipping or copying over a file can put its date back, but it has then been hashed here in another state
	}
	return same
}

// IsSameFile reports whether a file that is being imported is this asset. Until both have been read through, that goes by its place.
func (a Asset) IsSameFile(path string, file Fingerprint, projectDir string) bool {
	switch {
	case !a.MatchesAt(path, file):
		return false
	case slices.Contains(a.KnownPaths(projectDir), path):
		return true
	case a.Media.Geometry.filePaths(path) != nil: // the files beside it may differ
		return false
	case file.Content != "" && a.Identity().Content != "":
		return true
	}
	own, found := a.Locate(projectDir)
	if !found {
		return a.Fingerprint.Unchanged(file) // a move keeps the date
	}
	return sameFile(own, path)
}

// Relinked returns the asset with its file in another place. It keeps what is known of its content, which may have gone by the old one.
func (a Asset) Relinked(path string, file Fingerprint, projectDir string) Asset {
	a.Fingerprint = a.Identity()
	if file.Content != "" || a.Fingerprint.Content == "" {
		a.Fingerprint = file
	}
	a.Location = a.MovedTo(path, projectDir)
	return a
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// RedactedIndex lists redacted assets by their samples, to find a duplicate that has no redaction of its own, on or off.
// An import makes no such asset, but a document, a batch or a swapped file can.
type RedactedIndex map[string][]Asset

// IndexRedacted indexes those of some assets that are redacted.
func IndexRedacted(assets iter.Seq[Asset]) RedactedIndex {
	bySample := RedactedIndex{}
	for asset := range assets {
		if len(asset.Modifiers.Redactions()) > 0 && asset.Fingerprint.Sample != "" {
			bySample[asset.Fingerprint.Sample] = append(bySample[asset.Fingerprint.Sample], asset)
		}
	}
	return bySample
}

// Find returns a redacted asset that a file may be.
func (x RedactedIndex) Find(file Fingerprint) (Asset, bool) {
	for _, redacted := range x[file.Sample] {
		if redacted.Matches(file) {
			return redacted, true
		}
	}
	return Asset{}, false
}

// Check refuses an asset whose file would show what another hides. A saved still goes by the footage that it is of.
func (x RedactedIndex) Check(asset Asset, file Fingerprint) error {
	redacted, found := x.Find(file)
	if !found || asset.Modifiers.HasRedaction() || asset.Provenance != nil {
		return nil
	}
	hint := fault.Hint{Remedy: fault.UseRedactedCopy, Subject: string(redacted.ID)}
	return hint.New(fault.InUse, "%s is the same recording as %s (%s), and would show what %s hides there",
		asset.ID, redacted.ID, redacted.Name, redacted.Modifiers.Redactions()[0].ID)
}
