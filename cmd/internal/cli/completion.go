package cli

import (
	"fmt"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/export/preset"
)

// In these, PROGRAM stands for the command's name.
// The parser's own completion is not used: given a line that has "--" in it, it runs the command.
var completionScripts = map[string]string{
	"bash": `_PROGRAM() {
	local IFS=$'\n'
	COMPREPLY=($(PROGRAM complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _PROGRAM PROGRAM`,
	"zsh": `#compdef PROGRAM
_PROGRAM() {
	local -a found=(${(f)"$(PROGRAM complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _PROGRAM ]]; then _PROGRAM; else compdef _PROGRAM PROGRAM; fi`,
	"fish": `complete -c PROGRAM -a '(PROGRAM complete (commandline -opc)[2..-1] (commandline -ct | string collect -a) 2>/dev/null)'`,
}

func (p *Program) completion() *urfave.Command {
	return &urfave.Command{
		Name: "completion", Usage: "print the script that completes commands in a shell", ArgsUsage: "bash|zsh|fish", Before: Arguments(1, 1),
		Action: func(c *urfave.Context) error {
			script, ok := completionScripts[c.Args().First()]
			if !ok {
				return fmt.Errorf("there is completion for bash, zsh and fish, not %q", c.Args().First())
			}
			fmt.Println(strings.ReplaceAll(script, "PROGRAM", p.App.Program))
			return nil
		},
	}
}

// complete is what those scripts call, with the words so far. The last is the one being typed.
func (p *Program) complete() *urfave.Command {
	return &urfave.Command{
		Name: "complete", Hidden: true, SkipFlagParsing: true, HideHelp: true,
		Action: func(c *urfave.Context) error {
			words := append([]string{""}, c.Args().Slice()...)
			for _, candidate := range p.candidates(&urfave.Command{Subcommands: c.App.Commands}, words[min(1, len(words)-1):]) {
				if strings.HasPrefix(candidate, words[len(words)-1]) {
					fmt.Println(candidate)
				}
			}
			return nil
		},
	}
}

// candidates returns none where a file is wanted, and the shell then offers those.
func (p *Program) candidates(command *urfave.Command, words []string) (found []string) {
	for len(words) > 1 && command.Command(words[0]) != nil {
		command, words = command.Command(words[0]), words[1:]
	}
	switch last := len(words) - 1; {
	case last > 0 && words[last-1] == "--preset":
		for _, name := range preset.Names() {
			found = append(found, string(name))
		}
	case strings.HasPrefix(words[last], "-"):
		for _, flag := range command.Flags {
			found = append(found, "--"+flag.Names()[0])
		}
	case last > 0:
	case command.Name == "call":
		for _, tool := range p.Tools() {
			found = append(found, tool.Name)
		}
	case command.ArgsUsage == strings.ToLower(command.ArgsUsage) && command.ArgsUsage != "": // words to type, not the names of things
		found = strings.Split(strings.Trim(command.ArgsUsage, "[]"), "|")
	default:
		for _, inner := range command.VisibleCommands() {
			found = append(found, inner.Name)
		}
	}
	return found
}
