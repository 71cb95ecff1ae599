package recognise

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"caskfilm/internal/home"
)

// whisperEnvironment is where conda puts whisper.cpp. In a folder of its own it changes none of the person's environments,
// and is found whatever the engine's PATH is.
func whisperEnvironment(user home.Home) string { return user.Path("programs", "whisper") }

// LocateWhisper returns the path of whisper.cpp's program.
func LocateWhisper(ctx context.Context, user home.Home) (string, error) {
	program, err := WhisperProgram.Locate(ctx)
	if err == nil {
		return program, nil
	}
	for _, folder := range []string{"bin", filepath.Join("Library", "bin")} { // the second is Windows's
		if program, err := exec.LookPath(filepath.Join(whisperEnvironment(user), folder, WhisperProgram.Program)); err == nil {
			return program, nil
		}
	}
	return "", err
}

// WhisperInstallCommand returns the command that installs whisper.cpp, or nil on a machine with neither Homebrew nor conda.
func WhisperInstallCommand(user home.Home) []string {
	if brew, err := exec.LookPath("brew"); err == nil {
		return []string{brew, "install", "whisper-cpp"}
	}
	// A shell that is set up for conda has it as a function, and names the program in a variable.
	for _, name := range []string{cmp.Or(os.Getenv("MAMBA_EXE"), "mamba"), "micromamba", cmp.Or(os.Getenv("CONDA_EXE"), "conda")} {
		if conda, err := exec.LookPath(name); err == nil {
			return []string{
				conda, "create", "--yes", "--prefix", whisperEnvironment(user),
				"--override-channels", "--channel", "conda-forge", "whisper.cpp",
			}
		}
	}
	return nil
}
