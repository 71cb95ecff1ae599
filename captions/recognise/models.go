package recognise

import (
	"cmp"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"caskfilm/internal/atomicfile"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// Model is one of whisper.cpp's, with the checksum that its makers publish.
type Model struct {
	Name      string
	Megabytes int
	SHA1      string
}

// DefaultModel is good enough for captions, and runs faster than speech on a laptop.
const DefaultModel = "small"

// Models lists those that can be downloaded, from the roughest to the best. All know many languages.
var Models = []Model{
	{"tiny", 75, "bd577a113a864445d4c299885e0cb97d4ba92b5f"},
	{"base", 142, "465707469ff3a37a2b9b8d8f89f2f99de7299dac"},
	{DefaultModel, 466, "55356645c2b361a969dfd0ef2c5a50d530afd8d5"},
	{"large-v3-turbo-q5_0", 547, "e050f7970618a659205450ad97eb95a18d69c9ee"},
	{"large-v3-turbo", 1536, "4af2b29d7ec73d781377bfd1758ca957a807e941"},
}

// Path is where a user's copy goes.
func (m Model) Path(user home.Home) string { return user.Path("models", "ggml-"+m.Name+".bin") }

// Download fetches the model from Hugging Face, or from the mirror in HF_ENDPOINT. The file gets its name only once its checksum is right.
// Watch is told the size, and returns where to copy the bytes as they come.
func (m Model) Download(ctx context.Context, user home.Home, watch func(size int64) io.Writer) error {
	path := m.Path(user)
	host := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	url := host + "/ggerganov/whisper.cpp/resolve/main/" + filepath.Base(path)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fault.New(fault.ServiceFailed, "the model cannot be fetched: %v", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fault.New(fault.ServiceFailed, "%s answered %s", url, response.Status)
	}
	return atomicfile.Write(path, 0o644, func(file io.Writer) error {
		sum := sha1.New()
		body := io.LimitReader(response.Body, int64(m.Megabytes)<<21) // twice its size
		if _, err := io.Copy(io.MultiWriter(file, sum, watch(response.ContentLength)), body); err != nil {
			return fmt.Errorf("the download was cut off, and nothing was kept: %w", err)
		}
		if got := hex.EncodeToString(sum.Sum(nil)); got != m.SHA1 {
			return fault.New(fault.ServiceFailed, "the download has the checksum %s instead of %s, so it was not kept", got, m.SHA1)
		}
		return nil
	})
}
