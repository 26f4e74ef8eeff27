package web

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// A comparisonPage shows groups of runs side by side, with their learning curves.
type comparisonPage struct {
	head
	Groups, Seeds report.Table
	Legend        []legendEntry
	Curves        []curveCard
	Caveats       []string
}

type legendEntry struct{ Class, Name string }

type curveCard struct {
	Role   runs.Role
	Title  string
	Chart  chart
	Points report.Table
}

// groupColours are those of a figure. The style sheet has as many for a page, as group0 and so on.
var groupColours = [...]color.NRGBA{
	{0x25, 0x63, 0xEB, 0xFF}, {0xD9, 0x59, 0x0B, 0xFF}, {0x0B, 0x7F, 0x5C, 0xFF},
	{0x7C, 0x3A, 0xED, 0xFF}, {0xCF, 0x2F, 0x45, 0xFF}, {0x5F, 0x69, 0x79, 0xFF},
}

func groupClass(group int) string { return fmt.Sprint("group", group%len(groupColours)) }

func newComparisonPage(comparison runs.Comparison) comparisonPage {
	page := comparisonPage{
		head: head{Title: "Comparison"}, Groups: report.GroupTable(comparison), Seeds: report.SeedTable(comparison),
		Caveats: comparison.Caveats,
	}
	for i, name := range report.GroupNames(comparison) {
		page.Legend = append(page.Legend, legendEntry{groupClass(i), name})
	}
	if len(comparison.Groups) > len(groupColours) {
		page.Caveats = append(page.Caveats, fmt.Sprintf("the colours repeat after %d groups", len(groupColours)))
	}
	for _, role := range curveRoles(comparison) {
		p := curvesPlot(comparison, role, ink("grid"), func(group int) (line, band color.Color) {
			return ink(groupClass(group)), ink(groupClass(group) + " band")
		})
		page.Curves = append(page.Curves, curveCard{role, report.CurveTitle(role), render(p, 520), report.CurveTable(comparison, role)})
	}
	return page
}

// curveRoles lists those in which some group has a point.
func curveRoles(comparison runs.Comparison) []runs.Role {
	return slices.DeleteFunc([]runs.Role{runs.OnHill, runs.Validation}, func(role runs.Role) bool {
		return len(report.CurveTable(comparison, role).Rows) == 0
	})
}

// curvesPlot draws each group's mean in its band, against a logarithmic scale of battles.
func curvesPlot(comparison runs.Comparison, role runs.Role, grid color.Color, colours func(group int) (line, band color.Color)) *plot.Plot {
	p := newPlot(grid)
	var lines []plot.Plotter
	for i, group := range comparison.Groups {
		var means, lows, highs plotter.XYs
		for _, point := range group.Curves {
			if point.Role != role {
				continue
			}
			x := float64(point.Budget)
			if means = append(means, plotter.XY{X: x, Y: point.Mean}); point.Interval != nil {
				lows = append(lows, plotter.XY{X: x, Y: max(point.Mean-*point.Interval, 0)})
				highs = append(highs, plotter.XY{X: x, Y: point.Mean + *point.Interval})
			}
		}
		lineColour, bandColour := colours(i)
		if len(lows) > 0 {
			p.Add(band(bandColour, lows, highs))
		}
		if len(means) > 0 {
			lines = append(lines, line(lineColour, means), dots(lineColour, 2.5, means))
		}
	}
	p.Add(lines...)
	p.X.Label.Text, p.X.Scale, p.X.Tick.Marker = "battles of search", plot.LogScale{}, plot.TickerFunc(battleTicks)
	p.X.Min, p.X.Max = p.X.Min/1.1, p.X.Max*1.1
	p.Y.Min, p.Y.Max = 10*math.Floor(p.Y.Min/10), 10*math.Floor(p.Y.Max/10)+10
	return p
}

// battleTicks marks budgets, and fewer of them the more there are.
func battleTicks(low, high float64) (ticks []plot.Tick) {
	const most = 6
	for _, leading := range [][]float64{{1, 1.5, 2, 2.5, 3, 4, 5, 6, 8}, {1, 2, 5}, {1, 3}, {1}} {
		ticks = nil
		for power := 1.0; power <= high; power *= 10 {
			for _, lead := range leading {
				if at := lead * power; at >= low && at <= high {
					ticks = append(ticks, plot.Tick{Value: at, Label: strings.Replace(rough(int64(at)), ".0", "", 1)})
				}
			}
		}
		if len(ticks) <= most {
			break
		}
	}
	return ticks
}

func (s *site) compare(r *http.Request) (any, error) {
	comparison, err := s.store.Compare(r.Context(), nil)
	if err != nil {
		return nil, err
	}
	page := newComparisonPage(comparison)
	page.Served = true
	return page, nil
}

// ReportComparison writes a comparison's page as one file.
func ReportComparison(out io.Writer, comparison runs.Comparison) error {
	page := newComparisonPage(comparison)
	page.selfContain()
	return templates().ExecuteTemplate(out, "comparison.html", page)
}

// CurvesFigure draws the learning curves side by side, for print. The format is svg, pdf or png.
func CurvesFigure(out io.Writer, comparison runs.Comparison, format string) error {
	const width, height, margin = 380, 300, 10
	roles := curveRoles(comparison)
	if len(roles) == 0 {
		return errors.New("the runs are too short for learning curves: no group's runs have a budget in common")
	}
	canvas, err := draw.NewFormattedCanvas(vg.Length(width*len(roles)), height, format)
	if err != nil {
		return err
	}
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: 1, Cols: len(roles), PadX: 2 * margin, PadTop: margin, PadBottom: margin, PadLeft: margin, PadRight: margin}
	for i, role := range roles {
		printedPlot(comparison, role).Draw(tiles.At(whole, i, 0))
	}
	_, err = canvas.WriteTo(out)
	return err
}

func printedPlot(comparison runs.Comparison, role runs.Role) *plot.Plot {
	p := curvesPlot(comparison, role, color.Gray{Y: 0xE4}, func(group int) (line, band color.Color) {
		pale := groupColours[group%len(groupColours)]
		pale.A = 0x30
		return groupColours[group%len(groupColours)], pale
	})
	p.Title.Text, p.Y.Label.Text = report.CurveTitle(role), "mean score, with its 95% interval over seeds"
	p.Title.TextStyle.Font, p.Legend.TextStyle.Font = chartFont, chartFont
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Color, axis.Label.TextStyle.Color = color.Black, color.Black
	}
	for i, name := range report.GroupNames(comparison) {
		p.Legend.Add(text.Line(name), line(groupColours[i%len(groupColours)], nil))
	}
	return p
}
