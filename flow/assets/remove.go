package assets

import (
	"caskfilm/common/imports"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
)

// Remove takes media out of the library. The files stay.
func Remove(e *edit.Edit, set imports.AssetsArg) error {
	names, err := set.All()
	if err != nil {
		return err
	}
	users := e.AssetUsers()
	for _, name := range names {
		if _, err := e.Assets.Find(name); err != nil && id.Issued(e.IDs, name) {
			e.Note("%s had already been removed.", name)
			continue
		} else if err != nil {
			return err
		}
		if len(users[name]) > 0 {
			return fault.New(fault.InUse, "%s is used by %s; delete or change those first, or swap its file with library_import and `replace`",
				name, fault.List(users[name], 10, lists.Identity))
		}
		forgetTake(e, name)
		e.Assets.Delete(name)
	}
	return nil
}

func forgetTake(e *edit.Edit, asset id.Asset) {
	if take, generated := e.TakeOf(asset); generated {
		e.Takes.Delete(take.ID)
	}
}
