package generation_test

import (
	"os"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
)

func TestAKeptKeyReachesARunningEngineAndIsHiddenLikeAnyOther(t *testing.T) {
	t.Parallel()
	const name = "CASKFILM_KEPT_KEY"
	s := newHarness(t)
	s.editModels(testenv.KeyVariable, name)
	keys, asked := s.Editor.Home.Keys(), s.quoted("image", args{"prompt": "A fox"})
	defer os.Remove(keys.Path()) // the one file that may hold it
	s.Refuses("generation_start_image", asked, fault.Denied, "caskfilm keys set "+name)

	for _, key := range []string{"a-mistyped-key", testenv.Key} {
		if err := keys.Set(name, key); err != nil {
			t.Fatal(err)
		}
		if job := s.buy("image", args{"prompt": key[:1]}); key == testenv.Key {
			s.wantFile(s.result(job), "png")
		} else {
			s.wantFailure(job, fault.ServiceFailed, "wrong key: Key [the key]")
		}
	}
	if mode := testkit.Must(os.Stat(keys.Path()))(t).Mode(); mode != 0o600 {
		t.Errorf("the file's mode is %v", mode)
	}
}
