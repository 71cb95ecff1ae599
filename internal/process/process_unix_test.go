//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

const parentVariable = "CASKFILM_TEST_PARENT"

// bindings has this system's own way, and the one for systems that are not Linux.
var bindings = map[string]func() *syscall.SysProcAttr{"own": bound, "group": new(group).member}

// beParent starts a child that repeats its input, reports Ctrl-C on its own output, and waits to be killed.
func beParent(binding string) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	child := exec.Command("cat")
	child.Stdin, child.Stdout, child.SysProcAttr = os.Stdin, os.Stdout, bindings[binding]()
	if err := child.Start(); err != nil {
		panic(err)
	}
	for range interrupts {
		fmt.Println("interrupted")
	}
}

func TestAChildOutlastsCtrlCButNotItsParent(t *testing.T) {
	if binding := os.Getenv(parentVariable); binding != "" {
		beParent(binding)
	}
	for binding := range bindings {
		childInput, input, _ := os.Pipe()
		output, childOutput, _ := os.Pipe()
		defer input.Close()
		parent := exec.Command(os.Args[0], "-test.run", t.Name())
		parent.Env, parent.SysProcAttr = append(os.Environ(), parentVariable+"="+binding), &syscall.SysProcAttr{Setpgid: true}
		parent.Stdin, parent.Stdout = childInput, childOutput
		if err := parent.Start(); err != nil {
			t.Fatal(err)
		}
		defer parent.Process.Kill()
		childInput.Close()
		childOutput.Close()
		output.SetDeadline(time.Now().Add(45 * time.Second))
		expect := func(want string) {
			var got string
			if _, err := fmt.Fscanln(output, &got); got != want {
				t.Fatalf("%s: got %q (%v), want %q", binding, got, err, want)
			}
		}
		fmt.Fprintln(input, "started")
		expect("started")
		syscall.Kill(-parent.Process.Pid, syscall.SIGINT) // as a terminal does
		expect("interrupted")
		fmt.Fprintln(input, "alive")
		expect("alive")

		parent.Process.Kill()
		parent.Wait()
		if _, err := io.ReadAll(output); err != nil { // the child holds it open for as long as it lives
			t.Errorf("%s: the child outlived its parent: %v", binding, err)
		}
	}
}
