package web

import (
	"fmt"
	"html/template"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// A chart is drawn twice, so that its labels can be read on a phone too.
type chart struct{ Wide, Narrow template.HTML }

// inks are the classes that the style sheet colours. A chart is drawn in stand-in
// colours, whose red is an index here.
var inks = [...]string{
	"label", "grid", "best", "mean", "spread", "validation", "diversity", "area", "change", "final", "yardstick",
}

func ink(class string) color.Color {
	return color.RGBA{R: uint8(slices.Index(inks[:], class)), G: 0xAB, B: 0xCD, A: 0xFF}
}

// fitnessChart marks the generations in which the hill changed. The best ends on
// the champion's final score, if there is one.
func fitnessChart(history []runs.Point, validations []runs.Reading, changes []int, final *float64, topScore float64) chart {
	p := newPlot()
	upper := series(history, func(p runs.Point) float64 { return min(p.Mean+p.StdDev, topScore) })
	lower := series(history, func(p runs.Point) float64 { return max(p.Mean-p.StdDev, 0) })
	slices.Reverse(lower)
	best := series(history, func(p runs.Point) float64 { return p.Best })
	if final != nil && len(history) > 1 {
		best[len(best)-1].Y = *final
	}
	p.Add(hillChanges(changes), &plotter.Polygon{XYs: []plotter.XYs{slices.Concat(upper, lower)}, Color: ink("spread")},
		line("mean", series(history, func(p runs.Point) float64 { return p.Mean })), line("best", best))
	if len(validations) > 0 {
		p.Add(dots("validation", 2.5, readingPoints(validations)))
	}
	if final != nil {
		last := float64(history[len(history)-1].Generation)
		p.Add(dots("final", 4.5, plotter.XYs{{X: last, Y: *final}}))
	}
	return renderScores(p, topScore)
}

// yardstickChart runs to the last generation, as the fitness chart does.
func yardstickChart(readings []runs.Reading, last int, topScore float64) chart {
	p := newPlot()
	p.Add(line("yardstick", readingPoints(readings)), dots("yardstick", 3, readingPoints(readings)))
	p.X.Min, p.X.Max = 0, float64(last)
	return renderScores(p, topScore)
}

func renderScores(p *plot.Plot, topScore float64) chart {
	p.Y.Min = min(max(10*math.Floor(p.Y.Min/10), 0), topScore-10)
	p.Y.Max = min(10*math.Floor(p.Y.Max/10)+10, topScore)
	return render(p, 680)
}

// hillChanges are generations, drawn as upright lines. Many get short ones, and
// those that would touch are drawn once.
type hillChanges []int

func (h hillChanges) Plot(c draw.Canvas, p *plot.Plot) {
	const mostTall, short, closest = 30, 8, 2
	toX, _ := p.Transforms(&c)
	top, drawn := c.Max.Y, vg.Length(math.Inf(-1))
	if len(h) > mostTall {
		top = c.Min.Y + short
	}
	for _, generation := range h {
		if x := toX(float64(generation)); x-drawn >= closest {
			c.StrokeLine2(draw.LineStyle{Color: ink("change"), Width: 1}, x, c.Min.Y, x, top)
			drawn = x
		}
	}
}

func readingPoints(readings []runs.Reading) (points plotter.XYs) {
	for _, reading := range readings {
		points = append(points, plotter.XY{X: float64(reading.Generation), Y: reading.Score})
	}
	return points
}

func dots(class string, radius vg.Length, points plotter.XYs) *plotter.Scatter {
	style := draw.GlyphStyle{Color: ink(class), Radius: radius, Shape: draw.CircleGlyph{}}
	return &plotter.Scatter{XYs: points, GlyphStyle: style}
}

func diversityChart(history []runs.Point) chart {
	p := newPlot()
	curve := line("diversity", series(history, func(p runs.Point) float64 { return p.Diversity }))
	curve.FillColor = ink("area")
	p.Add(curve)
	p.Y.Min, p.Y.Max = 0, 1
	return render(p, 320)
}

func series(history []runs.Point, of func(runs.Point) float64) plotter.XYs {
	points := make(plotter.XYs, len(history))
	for i, point := range history {
		points[i] = plotter.XY{X: float64(point.Generation), Y: of(point)}
	}
	if len(points) == 1 { // a line needs two, but must not reach a generation that never was
		only := points[0]
		return plotter.XYs{{X: only.X - 0.5, Y: only.Y}, {X: only.X + 0.5, Y: only.Y}}
	}
	return points
}

func line(class string, points plotter.XYs) *plotter.Line {
	return &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: ink(class), Width: 1}}
}

func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding = 0, 0, 0, 6
		for _, style := range []*draw.TextStyle{&axis.Tick.Label, &axis.Label.TextStyle} {
			style.Color, style.Font = ink("label"), font.Font{Typeface: "Liberation", Variant: "Sans", Size: 12}
		}
	}
	p.X.Label.Text = "generation"
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks(1), roundTicks(0.01)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: ink("grid"), Width: 1}})
	return p
}

// roundTicks marks an axis at multiples of 1, 2 or 5 times a power of ten, no
// closer than finest. The default ticks would mark half a generation.
func roundTicks(finest float64) plot.TickerFunc {
	return func(low, high float64) (ticks []plot.Tick) {
		const most = 7
		step := finest
		for i := 0; (high-low)/step > most; i++ {
			step *= [...]float64{2, 2.5, 2}[i%3]
		}
		for n := math.Ceil(low / step); n*step <= high; n++ {
			label := strconv.FormatFloat(n*step, 'f', -1, 32)
			if step >= 1 {
				label = text.Count(int(math.Round(n * step)))
			}
			ticks = append(ticks, plot.Tick{Value: n * step, Label: label})
		}
		return ticks
	}
}

func render(p *plot.Plot, width vg.Length) chart {
	return chart{Wide: svg(p, "wide", width, 270), Narrow: svg(p, "narrow", 330, 210)}
}

var inlineStyle = regexp.MustCompile(`style="[^"]*?(fill|stroke):#([0-9A-F]{2})ABCD[^"]*"`)

// svg draws a plot with classes in place of inline styles, which the content
// security policy forbids, and which could not follow a dark theme.
func svg(p *plot.Plot, class string, width, height vg.Length) template.HTML {
	canvas := vgsvg.New(width, height)
	p.Draw(draw.Crop(draw.New(canvas), 2, -4, 2, -4))
	var picture strings.Builder
	_, _ = canvas.WriteTo(&picture) // a Builder never fails
	_, body, _ := strings.Cut(picture.String(), "<g ")
	body = inlineStyle.ReplaceAllStringFunc(body, func(style string) string {
		match := inlineStyle.FindStringSubmatch(style)
		index, _ := strconv.ParseUint(match[2], 16, 8)
		return fmt.Sprintf(`class="%s %s"`, match[1], inks[index])
	})
	// It holds numbers and our own words only.
	opening := fmt.Sprintf(`<svg class="chart %s" viewBox="0 0 %g %g">`, class, width.Points(), height.Points())
	return template.HTML(opening + "<g " + body)
}
