package flowapp

import "caskfilm/internal/fault"

// Remedies puts the hints of shared code in terms of Flow's tools.
var Remedies = fault.Remedies{
	fault.RelinkByPath: "library_import the right file, with `replace` set to the asset's id",
	fault.ResetReading: "to read it anew, library_import it with `replace` set to the asset's id",
	fault.CopyProject:  "project_create with `from` makes a copy that can be edited",
}
