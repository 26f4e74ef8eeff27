package arena

import (
	"image/color"
	"math"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// A shade is how a cell looks: 0 for nobody's, 1 + its index for a side's, or one
// of those below. Where cells share a pixel, the highest shade shows.
type shade uint8

const (
	// process + 1 + its index holds a process of that side.
	process shade = 64
	// shared holds processes of several sides.
	shared shade = 2 * process
	// cursor is the chosen cell, where it holds no process.
	cursor shade = process
)

func (s shade) color() color.Color {
	// The first four sides keep to the 256 colours that nearly every terminal has.
	cells, processes := [...]lipgloss.ANSIColor{236, 32, 166, 34, 133}, [...]lipgloss.ANSIColor{250, 123, 226, 157, 219}
	const goldenAngle = 137.5
	hue := math.Mod(float64(s%process)*goldenAngle, 360)
	switch {
	case s == shared:
		return lipgloss.ANSIColor(231)
	case int(s) < len(cells):
		return cells[s]
	case s < process:
		return colorful.Hsl(hue, 0.6, 0.45)
	case int(s-process) < len(processes):
		return processes[s-process]
	}
	return colorful.Hsl(hue, 0.9, 0.8)
}

func sideStyle(side int) lipgloss.Style {
	if side < 0 {
		return lipgloss.NewStyle()
	}
	return lipgloss.NewStyle().Foreground(shade(1 + side).color())
}

func shades(frame sim.Frame, chosen int) []shade {
	cells := make([]shade, len(frame.Owners))
	for cell, owner := range frame.Owners {
		cells[cell] = shade(owner)
	}
	cells[chosen] = cursor
	for index, side := range frame.Sides {
		for _, cell := range side.Cells {
			if cells[cell] > process {
				cells[cell] = shared
			} else {
				cells[cell] = process + shade(1+index)
			}
		}
	}
	return cells
}

// drawBoard gives at least one line and at most height, none wider than width.
func drawBoard(frame sim.Frame, cells []shade, width, height int) []string {
	if layout := glyphLayout(frame, width, height); layout.columns > 0 {
		return drawGlyphs(cells, frame.Glyphs, layout.columns, layout.gap)
	}
	if frame.Columns > 0 {
		return drawBlocks(shrinkMap(cells, frame.Columns, width, 2*height))
	}
	return drawBlocks(fitCore(cells, width, 2*height))
}

type layout struct {
	columns int
	gap     string
}

// glyphLayout has no columns where a frame's glyphs do not fit, or it has none.
func glyphLayout(frame sim.Frame, width, height int) layout {
	choices := []int{frame.Columns}
	if frame.Columns == 0 {
		choices = []int{64, 128, 32} // so that addresses line up in hexadecimal
	}
	for _, gap := range []string{" ", ""} {
		for _, columns := range choices {
			if frame.Glyphs != nil && columns*(2+len(gap)) <= width && divideUp(len(frame.Glyphs), columns) <= height {
				return layout{columns, gap}
			}
		}
	}
	return layout{}
}

func drawGlyphs(cells []shade, glyphs []string, columns int, gap string) []string {
	// The commonest glyph is the ground, and stays faint so that the rest stands out.
	counts, ground := map[string]int{}, ""
	for _, glyph := range glyphs {
		counts[glyph]++
		if counts[glyph] > counts[ground] {
			ground = glyph
		}
	}
	lines := make([]string, divideUp(len(cells), columns))
	for row := range lines {
		var line runs
		for cell := row * columns; cell < min((row+1)*columns, len(cells)); cell++ {
			switch owner := cells[cell]; {
			case owner >= process:
				if owner != shared && owner != cursor {
					owner -= process
				}
				line.add(look{ink: owner, reversed: true}, text.Line(glyphs[cell]))
				line.add(look{}, gap)
			case owner == 0:
				line.add(look{faint: glyphs[cell] == ground}, text.Line(glyphs[cell])+gap)
			default:
				line.add(look{ink: owner}, text.Line(glyphs[cell])+gap)
			}
		}
		lines[row] = line.finish()
	}
	return lines
}

// fitCore wraps a core into rows of pixels, with a pixel for several cells or a
// square of pixels for one.
func fitCore(cells []shade, width, height int) [][]shade {
	zoom := max(int(math.Sqrt(float64(width*height/len(cells)))), 1)
	for zoom > 1 && (width/zoom)*(height/zoom) < len(cells) {
		zoom--
	}
	columns := width / zoom
	perPixel := divideUp(len(cells), columns*(height/zoom))
	pixels := newPixels(columns*zoom, divideUp(divideUp(len(cells), perPixel), columns)*zoom)
	for cell, owner := range cells {
		place := cell / perPixel
		for dot := range zoom * zoom {
			pixel := &pixels[place/columns*zoom+dot/zoom][place%columns*zoom+dot%zoom]
			*pixel = max(*pixel, owner) // a process shows over any cell
		}
	}
	return pixels
}

func shrinkMap(cells []shade, columns, width, height int) [][]shade {
	rows := divideUp(len(cells), columns)
	scale := max(divideUp(columns, width), divideUp(rows, height))
	pixels := newPixels(divideUp(columns, scale), divideUp(rows, scale))
	for cell, owner := range cells {
		pixel := &pixels[cell/columns/scale][cell%columns/scale]
		*pixel = max(*pixel, owner)
	}
	return pixels
}

// newPixels makes an even number of rows, since a character holds two.
func newPixels(width, height int) [][]shade {
	pixels := make([][]shade, height+height%2)
	for row := range pixels {
		pixels[row] = make([]shade, width)
	}
	return pixels
}

func drawBlocks(pixels [][]shade) []string {
	lines := make([]string, len(pixels)/2)
	for row := range lines {
		var line runs
		for column, top := range pixels[2*row] {
			// What is in use is drawn in ink, so that it shows without colour too.
			switch bottom := pixels[2*row+1][column]; {
			case top == 0 && bottom == 0:
				line.add(look{filled: true}, " ")
			case top == bottom:
				line.add(look{ink: top, filled: true}, "█")
			case top == 0:
				line.add(look{ink: bottom, filled: true}, "▄")
			default:
				line.add(look{ink: top, paper: bottom, filled: true}, "▀")
			}
		}
		lines[row] = line.finish()
	}
	return lines
}

// A look is a style that can be compared.
type look struct {
	ink, paper              shade
	filled, reversed, faint bool
}

// runs builds a line, styling each run of like characters once.
type runs struct {
	done, pending strings.Builder
	look          look
}

func (r *runs) add(look look, characters string) {
	if look != r.look {
		r.flush()
	}
	r.look = look
	r.pending.WriteString(characters)
}

func (r *runs) flush() {
	if r.pending.Len() == 0 {
		return
	}
	style := lipgloss.NewStyle().Reverse(r.look.reversed).Faint(r.look.faint)
	if r.look.ink != 0 {
		style = style.Foreground(r.look.ink.color())
	}
	if r.look.filled {
		style = style.Background(r.look.paper.color())
	}
	r.done.WriteString(style.Render(r.pending.String()))
	r.pending.Reset()
}

func (r *runs) finish() string {
	r.flush()
	return r.done.String()
}

func divideUp(a, b int) int { return (a + b - 1) / b }
