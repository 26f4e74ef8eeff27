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

	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/runs"
)

// A chart is drawn twice, so that its labels can be read on a phone too.
type chart struct{ Wide, Narrow template.HTML }

// inks are the classes that the style sheet colours. A chart is drawn in stand-in
// colours, whose red is an index here.
var inks = [...]string{"label", "grid", "best", "mean", "spread", "validation", "diversity", "area"}

func ink(class string) color.Color {
	return color.RGBA{R: uint8(slices.Index(inks[:], class)), G: 0xAB, B: 0xCD, A: 0xFF}
}

func fitnessChart(history []runs.Point, validations []runs.Reading) chart {
	p := newPlot()
	upper := series(history, func(p runs.Point) float64 { return p.Mean + p.StdDev })
	lower := series(history, func(p runs.Point) float64 { return max(p.Mean-p.StdDev, 0) })
	slices.Reverse(lower)
	p.Add(&plotter.Polygon{XYs: []plotter.XYs{slices.Concat(upper, lower)}, Color: ink("spread")},
		line("mean", series(history, func(p runs.Point) float64 { return p.Mean })),
		line("best", series(history, func(p runs.Point) float64 { return p.Best })))
	if len(validations) > 0 {
		dots := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: ink("validation"), Radius: 2.5, Shape: draw.CircleGlyph{}}}
		for _, reading := range validations {
			dots.XYs = append(dots.XYs, plotter.XY{X: float64(reading.Generation), Y: reading.Score})
		}
		p.Add(dots)
	}
	p.Y.Min, p.Y.Max = max(10*math.Floor(p.Y.Min/10), 0), 10*math.Floor(p.Y.Max/10)+10
	return render(p, 680)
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
	if len(points) == 1 { // a line needs two
		points = append(points, plotter.XY{X: points[0].X + 1, Y: points[0].Y})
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
	return template.HTML(fmt.Sprintf(`<svg class="chart %s" viewBox="0 0 %g %g"><g %s`, class, width.Points(), height.Points(), body))
}
