package generation_test

import (
	"os"
	"testing"

	"caskfilm/internal/fault"
	"caskfilm/internal/rig"
)

func TestAKeptKeyReachesARunningEngineAndIsHiddenLikeAnyOther(t *testing.T) {
	t.Parallel()
	const name = "CASKFILM_KEPT_KEY"
	s := newStudio(t)
	s.editModels(rig.KeyVariable, name)
	keys, asked := s.Editor.Home.Keys(), s.quoted("image", args{"prompt": "A fox"})
	defer os.Remove(keys.Path()) // the one file that may hold it
	s.Refuses("generation_start_image", asked, fault.Denied, "caskfilm keys set "+name)

	for _, key := range []string{"a-mistyped-key", rig.Key} {
		if err := keys.Set(name, key); err != nil {
			t.Fatal(err)
		}
		if job := s.buy("image", args{"prompt": key[:1]}); key == rig.Key {
			s.has(s.result(job), "png")
		} else {
			s.fails(job, fault.ServiceFailed, "wrong key: Key [the key]")
		}
	}
	if mode := rig.Must(os.Stat(keys.Path()))(t).Mode(); mode != 0o600 {
		t.Errorf("the file's mode is %v", mode)
	}
}
