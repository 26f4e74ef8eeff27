package terminal

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/encoding"
	"gonum.org/v1/gonum/graph/encoding/dot"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// Lineage writes each step as a diff from its parent.
func Lineage(out io.Writer, steps []runs.Step, coloured bool) error {
	styles := map[byte]lipgloss.Style{}
	if coloured {
		plain := lipgloss.NewStyle().TabWidth(lipgloss.NoTabConversion)
		styles = map[byte]lipgloss.Style{
			'=': plain.Bold(true),
			'@': plain.Faint(true),
			'+': plain.Foreground(lipgloss.Green),
			'-': plain.Foreground(lipgloss.Red),
		}
	}
	buffered := bufio.NewWriter(out)
	for _, step := range steps {
		for _, line := range append([]string{describeStep(step)}, step.Diff()...) {
			line = text.Block(line)
			if style, ok := styles[line[0]]; ok {
				line = style.Render(line)
			}
			fmt.Fprintln(buffered, line)
		}
		fmt.Fprintln(buffered)
	}
	hasSampledGain := func(step runs.Step) bool { return step.Parent != nil && !step.OtherHill && !step.ExactGain() }
	if slices.ContainsFunc(steps, hasSampledGain) {
		fmt.Fprintln(buffered, "A gain marked ~ compares scores that rest on samples of the starts, so part of it is chance.")
	}
	if slices.ContainsFunc(steps, func(step runs.Step) bool { return step.OtherHill }) {
		fmt.Fprintln(buffered, "The hill moved during this run.",
			"Scores against different opponents cannot be compared, so those steps have no gain.")
	}
	if len(steps) == 1 && steps[0].SeedName != "" {
		name := text.Line(steps[0].SeedName)
		fmt.Fprintf(buffered, "This warrior is the seed %s, unchanged: the search did not make it.\n", name)
	}
	return buffered.Flush()
}

func describeStep(step runs.Step) string {
	line := fmt.Sprintf("== warrior %d, generation %d: %s", step.ID, step.Generation, origin(step))
	if step.MateID != 0 {
		line += fmt.Sprintf(" with warrior %d", step.MateID)
	}
	switch {
	case step.OtherHill:
		line += ", " + gain(step)
	case step.Parent != nil:
		line += ", gain " + gain(step)
	}
	return fmt.Sprintf("%s, score %.1f, %d points (%s)", line, step.Score, step.Points, basis(step.Warrior))
}

func origin(step runs.Step) string {
	return text.Line(strings.TrimSpace(step.Origin + " " + step.SeedName))
}

func gain(step runs.Step) string {
	if step.OtherHill {
		return "on another hill"
	}
	if step.ExactGain() {
		return fmt.Sprintf("%+.1f", step.Gain())
	}
	return fmt.Sprintf("~%+.1f", step.Gain())
}

type dotNode struct {
	simple.Node
	*attributes
}

type dotEdge struct {
	simple.Edge
	*attributes
}

// Embedded under its own name, the field would hide the method Attributes.
type attributes = encoding.Attributes

// Graphviz writes a lineage in the DOT language. The second parents of
// crossovers join it by dashed arrows.
func Graphviz(out io.Writer, steps []runs.Step) error {
	lineage := simple.NewDirectedGraph()
	dashed := encoding.Attribute{Key: "style", Value: "dashed"}
	node := func(id int64) graph.Node {
		if known := lineage.Node(id); known != nil {
			return known
		}
		return dotNode{simple.Node(id), &attributes{dashed}}
	}
	link := func(parent, child int64, look encoding.Attribute) {
		lineage.SetEdge(dotEdge{simple.Edge{F: node(parent), T: node(child)}, &attributes{look}})
	}
	for _, step := range steps {
		words := fmt.Sprintf("warrior %d, generation %d\n", step.ID, step.Generation)
		words += fmt.Sprintf("score %.1f (%s)", step.Score, basis(step.Warrior))
		if step.SeedName != "" {
			words += "\n" + origin(step)
		}
		lineage.AddNode(dotNode{simple.Node(step.ID), &attributes{
			{Key: "shape", Value: "box"},
			label("label", words),
			label("tooltip", step.Source),
		}})
	}
	for _, step := range steps {
		if step.MateID != 0 {
			link(step.MateID, step.ID, dashed)
		}
		if step.Parent != nil {
			link(step.Parent.ID, step.ID, label("label", step.Origin+" "+gain(step)))
		}
	}
	source, err := dot.Marshal(lineage, "lineage", "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s\n", source)
	}
	return err
}

// dotText disarms what Graphviz reads in a quoted string. The encoder takes text
// in angle brackets or quotes for markup, and leaves it unquoted.
var dotText = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\t", " ")

func label(key, words string) encoding.Attribute {
	return encoding.Attribute{Key: key, Value: dotText.Replace(text.Block(words))}
}
