package document

import (
	"caskfilm/common/documents"
	"caskfilm/internal/lists"
)

// Text writes the document. Its paths are relative to a folder, if one is given.
func (d Document) Text(folder string) []byte {
	d.Assets = lists.Map(d.Assets, func(asset Asset) Asset {
		asset.Asset = documents.RelativeTo(folder, asset.Asset)
		return asset
	})
	return documents.Encode(d)
}
