package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/plumbing/build"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// A usageError is a command line that makes no sense. Its exit status is 2.
type usageError struct{ message string }

func (e usageError) Error() string { return e.message }

func misuse(cmd *cli.Command, format string, args ...any) error {
	return usageError{fmt.Sprintf(format, args...) + "\nSee: " + cmd.FullName() + " -help"}
}

// applyConventions holds urfave/cli to our conventions: single dashes, flags that belong
// to one command only, and status 2 for whatever is mistyped.
func applyConventions(root *cli.Command) {
	root.Version = build.Version()
	root.EnableShellCompletion = true
	root.ConfigureShellCompletionCommand = func(completion *cli.Command) {
		completion.Hidden = false
		completion.Usage = "Print the completion script for bash, zsh, fish or pwsh"
		completion.Description = "Example:\n  source <(evolve completion bash)"
		completion.OnUsageError = onUsageError
	}
	root.ExitErrHandler = func(context.Context, *cli.Command, error) {} // run chooses the status
	root.OnUsageError = onUsageError
	root.Writer, root.Action = stdout, promptly(root.Action)
	addImpliedFlags(root)
	commands := slices.Clone(root.Commands)
	for _, cmd := range root.Commands {
		commands = append(commands, cmd.Commands...)
	}
	for _, cmd := range commands {
		addImpliedFlags(cmd)
		cmd.OnUsageError, cmd.Action = onUsageError, promptly(cmd.Action)
		cmd.HideHelpCommand = true // a warrior may be named help
		cmd.DisableSliceFlagSeparator = true
		cmd.Before = func(ctx context.Context, cmd *cli.Command) (context.Context, error) {
			if set := root.LocalFlagNames(); len(set) > 0 {
				return ctx, misuse(cmd, "-%s stands before %s: a command's flags come after its name", set[0], cmd.Name)
			}
			return ctx, checkOutput(ctx, cmd)
		}
	}
	root.DisableSliceFlagSeparator = true

	doubleDash := regexp.MustCompile(`(^|[\s\[])--([a-z])`)
	cli.HelpPrinter = func(out io.Writer, template string, data any) {
		var help strings.Builder
		cli.DefaultPrintHelp(&help, template, data)
		fmt.Fprint(out, doubleDash.ReplaceAllString(help.String(), "$1-$2"))
	}
	cli.VersionFlag = &cli.BoolFlag{Name: "version", Usage: "print the version", HideDefault: true, Local: true}
}

func onUsageError(_ context.Context, cmd *cli.Command, err error, _ bool) error {
	if typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		var names []string
		for _, flag := range cmd.Flags {
			names = append(names, flag.Names()[0])
		}
		hint := ""
		if closest := text.Closest(typed, names); closest != "" {
			hint = "did you mean -" + closest + "?"
		}
		return misuse(cmd, "%s", text.WithHint(cmd.FullName()+" has no flag -"+typed, hint))
	}
	return misuse(cmd, "%v", err)
}

// unknownCommand is the error for a word where only a command could stand.
func unknownCommand(root *cli.Command, word string) error {
	var names []string
	for _, cmd := range root.VisibleCommands() {
		names = append(names, cmd.Name)
	}
	if strings.HasSuffix(strings.ToLower(word), ".toml") {
		return misuse(root, "there is no command %q: did you mean -config %s?", word, word)
	}
	return misuse(root, "%s", text.WithHint(fmt.Sprintf("there is no command %q", word), text.DidYouMean(word, names)))
}

// arguments gives a command's arguments, of which there must be from least to
// most. A negative most means any number.
func arguments(cmd *cli.Command, least, most int) ([]string, error) {
	args := cmd.Args().Slice()
	switch {
	case most >= 0 && len(args) > most:
		return nil, misuse(cmd, "%s does not expect %q", cmd.FullName(), args[most])
	case len(args) < least:
		return nil, misuse(cmd, "%s needs %s", cmd.FullName(), cmd.ArgsUsage)
	}
	return args, nil
}
