package document

import (
	"caskfilm/common/documents"
	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// addVoice leaves its model to be checked when it is used, since another user's catalog may have it.
func (b builder) addVoice(voice generation.Voice) error {
	for other := range b.Voices.Values() {
		if naming.Same(other.Name, voice.Name) {
			return fault.Invalid("%.60q is the name of another voice too", voice.Name)
		}
	}
	voice.ID = documents.IDOrNext(voice.ID, b.IDs)
	b.Voices.Put(voice.ID, voice)
	return documents.InvalidIf(voice.Name == "" || voice.Model == "", "a voice needs a name and a model")
}
