"""What each lesson claims is true, and so is each answer, once its Try's edit has been made."""

import random
import re
from bisect import bisect
from contextlib import chdir
from itertools import product
from math import erfc, exp, inf, log, sqrt
from pathlib import Path
from statistics import correlation, mean, median, pstdev, stdev

import logreg_scratch as lr
from tests.helpers import fit, flat, from_counts
from tests.lessons.running import Example, words_in


class Lesson00(Example):
    def test_a_line_leaves_the_range_and_is_dragged_by_an_easy_row(self):
        r = self.lesson("00")
        self.says(f"as {r.line(0):.2f}, or {r.line(12):.2f}", f"probability of {r.curve(6):.2f}")
        _, new_line, new_curve = r.refit(60)
        self.ascending(new_line(6), 0.5, r.line(6), 1, r.line(60))
        self.says(f"at {new_line(6):.2f}, it now fails")
        self.close([new_curve(0), new_curve(6)], [r.curve(0), r.curve(6)])
        self.assertLessEqual({"60 hours", f"{new_line(6):.2f}"}, set(words_in(r.draw_extra(60))))

    def test_try_1(self):
        _, _, curve = self.attempt("00", 1).refit(60)
        self.ascending(curve(0) - 0.01, curve(1), curve(0))
        self.says(f"student {curve(6):.2f}.")


class Lesson01(Example):
    def test_an_odds_ratio_is_no_ratio_of_probabilities(self):
        r = self.lesson("01")
        self.close([r.sigmoid(z) for z in (-4, 0, 1)], [lr.sigmoid(z) for z in (-4, 0, 1)])
        self.close([r.raised(0.1), r.raised(0.5)], [2 / 11, 2 / 3])
        self.says(f"0.01 by {r.raised(0.01) / 0.01:.2f}", f"0.9 by just {r.raised(0.9) / 0.9:.2f}")
        self.assertEqual(
            words_in(r.draw_step(5))[-5:], ["2", "probability", "0.500", "0.667", "1.33"]
        )
        self.says(f"it is {fit(r.students).summary().odds_ratio[1]:.1f}.")

    def test_try_1(self):
        r = self.attempt("01", 1)
        p = max([0.01, 0.1, 0.25, 0.5, 0.9], key=lambda p: r.raised(p) - p)
        z = log(p / (1 - p))
        self.says(f"{p}, which rises to {r.raised(p):.3f}", f"from {z:.1f} to {z + log(10):.1f}")


class Lesson02(Example):
    def test_the_loss_the_slopes_and_the_update_are_the_librarys(self):
        r = self.lesson("02")
        self.close(r.total / len(r.students), lr.mean_loss(r.students, [0, 0.8]))
        self.close(r.slopes, [(r.p - r.y) * x for x in r.x], within=1e-5)
        self.close(r.after, r.theirs)
        self.assertLess(r.loss(r.after, r.x, r.y), r.loss(r.BEFORE, r.x, r.y))

    def test_moving_one_slider_a_stop_at_a_time_gets_stuck_only_at_the_lowest_loss(self):
        r = self.script("02")
        stops = product(enumerate(r.INTERCEPTS), enumerate(r.SLOPES))
        loss = {(i, j): lr.mean_loss(r.students, [b0, b1]) for (i, b0), (j, b1) in stops}

        def is_stuck(i, j):
            beside = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
            return all(loss.get(stop, inf) >= loss[i, j] for stop in beside)

        [(i, j)] = [stop for stop in loss if is_stuck(*stop)]
        b0, b1 = r.INTERCEPTS[i], r.SLOPES[j]
        self.says(f"is {loss[i, j]:.3f}, at an intercept of {b0:g} and a slope of {b1}.")
        self.assertIn(f"Log loss {loss[i, j]:.3f}", words_in(r.draw_fit(b0, b1)))

    def test_homework(self):
        flags = "--row 2 -1 --label=0 --coefficients 0 1 2 --rate=.2"
        self.close(self.script("02", *flags.split()).after, [-0.1, 0.8, 2.1])
        squared = self.script("02", *flags.split(), "--loss=squared")
        self.close([squared.after, squared.theirs], [[-0.025, 0.95, 2.025]] * 2)
        notebook = self.script("02", "-f", "kernel.json", get_ipython=None)
        self.assertEqual(notebook.ROW, [0.8, 0.3])
        certain = self.script("02", "--row", "4000", "--label=0")
        self.close(certain.after, [-1, 0.25 - 2000])
        with self.assertRaisesRegex(SystemExit, "Give 3 coefficients"):
            self.script("02", "--coefficients", "1")

    def test_try_1(self):
        r = self.attempt("02", 1)
        self.assertEqual([old == new for old, new in zip(r.BEFORE, r.after)], [False, True, False])
        self.says(f"stays at {r.after[1]}.")

    def test_try_2(self):
        r = self.attempt("02", 2)
        self.says(f"score is {r.z}, so `p` is {r.p:.4f}")
        self.close(r.after, r.BEFORE, within=0.001)
        r = self.attempt("02", 2, n_edits=2)
        self.says(f"by about {r.BEFORE[1] - r.after[1]:.0f}.")


class Lesson03(Example):
    def test_rate_and_scale(self):
        r = self.lesson("03")
        self.says(f"of {len(r.raw)} penguins")
        self.ascending(r.history[0][2], 0, r.history[29][2], r.history[-1][2])
        small, good, large = (mean(run[-10:]) for run in r.losses.values())
        self.ascending(good, 0.3, 0.65, small, log(2), large, 1000, r.unscaled)
        self.close(r.automatic, r.losses[0.3][-1], within=0.01)
        self.close(r.ours, r.theirs)
        loss = lr.mean_loss(r.scaled, r.train(r.scaled, 10, 40)[4])
        self.assertIn(f"Log loss {loss:.3f}", words_in(r.draw_epoch(10, 5)))

    def test_try_1(self):
        small, _, large = (mean(run[-10:]) for run in self.script("03").losses.values())
        r = self.attempt("03", 1)
        self.close(r.ours, r.theirs)
        slower, _, rescued = (mean(run[-10:]) for run in r.losses.values())
        self.says(f"from {large:.2f} to {rescued:.2f}")
        self.assertGreater(slower, small)


class Lesson04(Example):
    def ends(self, r):
        return [r.walk_downhill(loss, b) for loss in r.LOSSES.values() for b in (-1, 3)]

    def test_log_loss_has_one_valley_and_varies_less_but_is_dragged_by_an_outlier(self):
        r = self.lesson("04")
        left, right, false_valley, true_valley = self.ends(r)
        self.close(left, right)
        self.says(f"valleys, at {true_valley:.2f}", f"its answer to {left:.2f}")
        self.close(lr.sigmoid(true_valley), 0.8, 0.01)
        self.assertLess(*(r.total(r.squared_loss, b) for b in (true_valley, false_valley)))
        by_log, by_squares = r.estimates.values()
        self.close([mean(by_log), mean(by_squares)], [1, 1], 0.06)
        self.assertLess(1.2 * stdev(by_log), stdev(by_squares))

    def test_try_1(self):
        self.close(self.ends(self.attempt("04", 1)), [log(4)] * 4, within=0.005)
        self.says(f"walks end at {log(4):.2f}")


class Lesson05(Example):
    def test_four_ways_down(self):
        r = self.lesson("05")
        batch, mini, single, newton = r.above.values()
        self.ascending(single[1], newton[1], mini[1], batch[1])
        for passes in 1, 5, 15:
            self.assertLess(mini[passes], batch[passes])
        self.ascending(*reversed(batch))
        self.assertNotEqual(single, sorted(single, reverse=True))
        self.assertLess(stdev(mini[-10:]), stdev(single[-10:]))
        self.assertLess(newton[5], 5e-7)
        self.assertLess(r.after_jump, r.at_start)
        batch, mini, exact, baseline = map(mean, r.by_fold.values())
        self.close([batch, mini], [exact, exact], within=2)
        self.assertGreater(exact, baseline + 10)
        self.close(1.96 * sqrt(exact * (100 - exact) / len(r.rows)), 5, within=0.5)
        self.says("within two points of the exact fit, where luck is worth about five")

    def test_try_1(self):
        before, after = self.script("05"), self.attempt("05", 1)
        self.assertLess(mean(after.above["SGD"][-10:]), mean(before.above["SGD"][-10:]) / 2)

    def test_try_2(self):
        r = self.attempt("05", 2)
        self.assertGreater(r.after_jump, r.at_start)
        self.says(f"from {r.at_start:.2f} to {r.after_jump:.2f}")
        self.close(r.paths["Newton"][-1], r.best)


class Lesson06(Example):
    def test_the_pipeline_by_hand_is_the_librarys(self):
        r = self.lesson("06")
        self.assertTrue(r.same)
        self.close(r.by_hand, r.by_fold)
        self.says(f"claims {r.on_train[6]:.0f}% and delivers {r.on_test[6]:.0f}%")
        self.close(r.on_train[100], r.on_test[100], within=2)
        train, test = r.split(10, seed=0)
        drawn = [lr.predict(row, r.unscaled_coefficients(train)) for row in test[:9]]
        self.close(drawn, lr.logistic_probabilities(train, test[:9], r.RATE, r.N_EPOCH))

    def test_seeds_understate_the_doubt(self):
        r = self.script("06")
        self.assertLess(max(r.by_seed.values()) - min(r.by_seed.values()), 1)
        self.says(f"Is {r.accuracy:.0f}% good", f"gets {r.baseline:.0f}% here")
        self.says("within one point", f"about {r.margin:.1f} points either way")
        self.says(f"each of {len(r.tumours)} breast tumours")
        self.ascending(r.baseline, r.low, 79, r.high)
        self.assertEqual(lr.zero_rule(r.tumours, r.tumours[:1]), [0])

    def test_try_1(self):
        before, after = self.script("06"), self.attempt("06", 1)
        self.says(f"rises to {after.accuracy:.0f}%")
        self.assertGreater(after.low, before.high + 5)
        self.assertGreater(fit(after.tumours).coef_[0][1], 0)


class Lesson07(Example):
    def test_a_leak_finds_a_pattern_in_noise(self):
        r = self.lesson("07")
        luck = 1.96 * sqrt(50 * 50 / len(r.noise))
        self.says(f"about {luck:.0f} points either way", f"but {r.leaky:.0f}% is far beyond")
        self.says(f"we get {r.honest:.0f}%")
        self.assertEqual(words_in(r.draw_choice(500))[-2:], [f"{r.leaky:.0f}%", f"{r.honest:.0f}%"])
        self.ascending(50 - luck, r.honest, 50 + luck, 50 + 2 * luck, r.leaky)
        self.says(f"lift the AUC from {r.plain:.2f} to {r.copied:.2f}")

    def test_copies_made_inside_the_fold_or_class_weights_do_not_leak(self):
        r = self.script("07")
        algorithm = lr.as_algorithm(lr.LogisticRegression(l2=1), probabilities=True)
        weighted = lr.LogisticRegression(l2=1, class_weight="balanced")

        def oversample_then_fit(train, test):
            return algorithm(train + [row for row in train if row[-1] == 1] * 4, test)

        for cure in oversample_then_fit, lr.as_algorithm(weighted, probabilities=True):
            areas = lr.evaluate_algorithm(r.zeros + r.ones, cure, metric=lr.roc_auc, seed=1)
            self.close(mean(areas), 0.5, within=0.1)

    def test_try_1(self):
        r = self.attempt("07", 1)
        self.assertEqual(r.leaky, r.honest)
        self.says(f"both ways score {r.honest:.0f}%")


class Lesson08(Example):
    def test_a_threshold_trades_recall_for_precision(self):
        r = self.lesson("08")
        [tn, fp], [fn, tp] = lr.confusion_matrix(r.actual, r.predict(0.5))
        self.says(f"of the {tp + fn} malignant tumours we find {tp}, the", f"and miss {fn}, the")
        self.says(f"raise {fp} false", f"other {tn}, the", f"about {(tn + tp) / len(r.actual):.0%}")
        half, quarter = lr.threshold_table(r.actual, r.chances, thresholds=[0.5, 0.25])
        specificity = 1 - half["false_positive_rate"]
        self.close(r.shares(0.5), [half["recall"], specificity, half["precision"]])
        self.close([half["recall"], quarter["recall"]], [1 - 4 / 10, 1 - 1 / 8], within=0.01)
        self.ascending(0.5, quarter["precision"], 0.6, half["precision"])
        self.assertIn(r.roc_point(0.25), lr.roc_curve(r.actual, r.chances))
        self.assertIn(
            f"benign {tn} true negatives {fp} false positives specificity {specificity:.1%} "
            f"malignant {fn} false negatives {tp} true positives recall {half['recall']:.1%} "
            f"precision {half['precision']:.1%}",
            " ".join(filter(None, self.drawn("threshold"))),
        )

    def test_the_formulas_threshold_is_close_to_the_cheapest(self):
        r = self.script("08")
        self.close(r.cost(r.chosen), min(r.cost(k / 100) for k in range(101)), 0.06)

    def test_try_1(self):
        r = self.attempt("08", 1)
        recall, specificity, _ = r.shares(r.chosen)
        self.says(f"of {r.chosen}, which cuts the cost from {r.cost(0.5)} to {r.cost(r.chosen)}")
        self.says(f"finds {recall:.0%} of", f"for {1 - specificity:.0%} of")

    def test_try_2(self):
        r = self.attempt("08", 2)
        table = lr.threshold_table(r.actual, r.chances)
        self.assertIn(str(table), r.printed)
        row = max(table, key=lambda row: row["accuracy"])
        self.says(f"threshold of {row['threshold']}, where the recall is {row['recall']:.0%}")


class Lesson09(Example):
    def test_only_the_flipper_matters_until_gaps_are_written_as_zeros(self):
        r = self.lesson("09")
        dropped = sum(None in row for row in r.birds)
        self.assertTrue(dropped and f"{dropped} rows dropped" in r.printed)
        self.assertEqual(r.summary.classes[-1], "Chinstrap")
        self.assertEqual([p < 0.05 for p in r.summary.p_value[1:]], [False, True, False, False])
        low, high = r.summary.odds_interval[2]
        self.says(f"Chinstrap by {r.summary.odds_ratio[2]:.3f}", f"from {low:.3f} to {high:.3f}")
        self.close(r.test.p_value, 0.3, within=0.05)
        _, zeros, gaps = r.summaries.values()
        self.says(f"p-value of {zeros.p_value[1]:.3f}", f"gaps, it is {gaps.p_value[1]:.2f}")
        self.assertLess(zeros.coef[1], 0)
        self.assertEqual(gaps.rows_dropped, dropped + 20)
        for name in "bill_length_mm", "bill_depth_mm", "body_mass_g", "year":
            j = r.birds.columns.index(name)
            self.close(r.bird[name], median(row[j] for row in r.complete), 0.01)
        self.close(r.score, r.model.decision_function([r.bird]))
        pushes = [line["term"] for line in sorted(r.report, key=lambda line: line["contribution"])]
        self.assertEqual(pushes[::4], ["Intercept", "flipper_length_mm"])

    def test_only_the_flippers_interval_is_clear_of_one_and_fewer_birds_widen_them_all(self):
        r = self.script("09")
        _, intervals = r.odds_ratios(r.summary)
        self.close(intervals["sex=male"], r.summary.odds_interval[4], 1e-4)
        crossing = [low < 1 < high for low, high in intervals.values()]
        self.assertEqual(crossing, [True, False, True, True])
        _, wider = r.odds_ratios(r.fit(r.samples[min(r.samples)], r.FEATURES).summary())
        for (low, high), (wide_low, wide_high) in zip(intervals.values(), wider.values()):
            self.assertLess(high / low, wide_high / wide_low)

    def test_try_1(self):
        r = self.attempt("09", 1)
        ratio, printed = r.summary.odds_ratio[2], float(r.printed.split()[-1])
        self.says(f"flipper is {ratio:.3f}", f"{ratio:.3f} to the power 10, which is {printed:.1f}")
        self.says(f"not {1 + 10 * (ratio - 1):.2f}")

    def test_try_2(self):
        r = self.attempt("09", 2)
        self.says(f"rises by {r.test.statistic:.0f} on {r.test.df} df")
        self.assertLess(r.test.p_value, 1e-8)
        self.assertIn("Without bill_depth_mm and flipper_length_mm\n", r.printed)


class Lesson10(Example):
    def test_a_perfect_fit_does_worse_than_guessing(self):
        r = self.lesson("10")
        weakest, strongest = r.PENALTIES[0], r.PENALTIES[-1]
        self.says(f"only {len(r.train)} of them", f"has {len(r.ridge[1].terms_)} features")
        self.assertTrue(r.plain.separated_)
        self.assertEqual(r.ridge[weakest].score(r.X, r.y), 1)
        self.assertGreater(r.ridge[weakest].score(r.X_test, r.y_test), 0.8)
        self.says(f"test loss is {r.test_loss[weakest]:.0f}, far")
        self.ascending(*r.train_loss.values())
        self.ascending(r.test_loss[r.best], 0.3, r.test_loss[strongest], log(2))
        self.assertLess(median(map(max, r.ridge[strongest].predict_proba(r.X))), 0.7)
        self.ascending(0, r.in_use[-1], r.in_use[0], len(r.TERMS))

    def test_the_penalty_is_added_to_the_total_loss(self):
        r = self.script("10")
        model = lr.LogisticRegression(terms=["mass"], l2=10).fit(r.X, r.y)
        rows = [[mass, int(sex == "male")] for _, mass, sex in r.train]
        spread = pstdev(mass for mass, _ in rows)

        def cost(slope):
            total = len(rows) * lr.mean_loss(rows, [model.intercept_[0], slope])
            return total + 10 * (slope * spread) ** 2 / 2

        [[slope]] = model.coef_
        self.assertLess(cost(slope), min(cost(slope - 0.01), cost(slope + 0.01)))

    def test_try_1(self):
        r = self.attempt("10", 1)
        self.assertEqual(r.in_use[-1], len(r.TERMS))
        self.says(f"All {r.in_use[-1]}.")


class Lesson11(Example):
    def test_three_classes(self):
        r = self.lesson("11")
        self.close(r.softmax(r.scores), r.chances)
        _, *others = r.accuracy.values()
        for percent in others:
            margin = 1.96 * sqrt(percent * (100 - percent) / len(r.penguins))
            self.says(f"about {percent:.0f}%, and {len(r.penguins)} rows leave about {margin:.0f}")

    def test_softmax_finds_a_class_in_the_middle_that_one_vs_rest_loses(self):
        r = self.script("11")
        rng = random.Random(0)
        sizes = [k / 100 for k in range(-300, 300)]
        rows = [[x, r.SPECIES[bisect([-0.5, 0.5], x + rng.gauss(0, 0.5))]] for x in sizes]
        middle = r.SPECIES[1]
        by_softmax = fit(rows).predict([[x] for x in sizes]).count(middle)
        self.assertLess(r.one_vs_rest(rows, rows).count(middle), 0.7 * by_softmax)

    def test_try_1(self):
        r = self.attempt("11", 1)
        X, y = lr.features_and_labels(r.penguins)
        _, chinstrap, gentoo = lr.confusion_matrix(y, r.model.predict(X))
        self.assertTrue(chinstrap[0] > 0.9 * sum(chinstrap) and gentoo[2] > 0.98 * sum(gentoo))


class Lesson12(Example):
    def test_ranks_tie_on_held_out_rows_and_the_odds_are_not_quite_proportional(self):
        r = self.lesson("12")
        summary = r.ordinal.summary()
        self.says(f"heavier class by {summary.odds_ratio[-1]:.2f}", f"On {len(r.X)} rows")
        self.close(r.three_chances(200), r.ordinal.predict_proba([[200]]))
        softmax = fit(r.ranked)
        self.assertEqual(len(flat([softmax.intercept_, softmax.coef_])), 6)
        self.assertEqual([len(summary.terms), len(softmax.summary().terms)], [3, 4])
        self.ascending(0, r.right["ordinal"] - r.right["softmax"], 2)
        self.ascending(0, r.loss["ordinal"] - r.loss["softmax"], 0.01)
        (low1, high1), (low2, high2) = r.steps.values()
        first, second = sqrt(low1 * high1), sqrt(low2 * high2)
        self.says(f"They are {first:.2f} and {second:.2f}")
        self.assertTrue(first < low2 and high1 < second)

    def test_try_1(self):
        r = self.attempt("12", 1)
        right, wrong = re.findall(r"deviance ([\d.]+), null deviance ([\d.]+)", r.printed)
        self.says(f"from {float(right[0]):.0f} to {float(wrong[0]):.0f}")
        self.says(f"no features has {float(wrong[1]):.0f}")


class Lesson13(Example):
    def test_sentiment(self):
        r = self.lesson("13")
        self.says(f"holds {len(r.rows)} short")
        self.assertGreater(r.accuracy, r.baseline + 25)
        self.assertGreater(len(r.model.features_), len(r.rows))
        weights = dict(r.ranked)
        self.assertTrue(max(weights["not"], weights["bad"]) < 0 < weights["love"])
        self.assertEqual(r.judge("Not bad at all."), "complaint")
        self.assertIn("excellent", self.drawn("words"))
        self.assertIn(r.reviews[0][0], self.drawn("sentences"))
        [score] = r.model.decision_function(r.word_table(r.rows[:1], r.model.features_))
        self.assertIn(
            f"The total is {score:.2f}, so it is judged: praise", words_in(r.draw_sentence(2))
        )

    def test_sentiment_on_other_sentences(self):
        self.enterContext(chdir(self.folder))
        self.assertIn("stand-in", self.script("13", __file__="copy.py").printed)
        Path("own.tsv").write_text('"good id\t1\nbad\t0\n' * 10)
        self.assertIn("20 sentences", self.script("13", "own.tsv").printed)
        Path("untabbed.tsv").write_text("good\t1\nbad 0\n")
        Path("empty.tsv").write_text("")
        for name, pattern in [("untabbed", "Line 2"), ("empty", "error"), ("absent", "absent")]:
            with self.subTest(name), self.assertRaisesRegex(SystemExit, pattern):
                self.script("13", f"{name}.tsv")

    def test_try_1(self):
        r = self.attempt("13", 1)
        self.assertIn("great.' is judged: praise", r.printed)
        self.assertGreater(min(dict(r.ranked)[word] for word in ("love", "great")), 0)


class Lesson14(Example):
    def test_curved_boundaries(self):
        r = self.lesson("14")
        self.ascending(45, r.right["straight"], 55, 90, r.right["curved"])
        self.close(r.slopes["x1^2"], r.slopes["x2^2"], 0.1)
        self.close([r.slopes[term] for term in ("x1", "x2", "x1:x2")], [0] * 3, within=0.3)
        left_top_and_centre = [[-3, 0], [0, 3], [0, 0]]
        band, ring = (r.fit(r.CURVED[:n]).predict(left_top_and_centre) for n in (3, 4))
        self.assertEqual(band, ["outside", "inside", "inside"])
        self.assertEqual(ring, ["outside", "outside", "inside"])

    def test_try_1(self):
        before, after = self.script("14").loss["curved"], self.attempt("14", 1).loss["curved"]
        self.assertLess(after, before)
        self.says(f"from {before:.3f} to {after:.3f}")


class Lesson15(Example):
    def test_nonlinear_log_odds(self):
        r = self.lesson("15")
        self.close(r.fit.likelihood.gradient(), [0, 0], within=1e-3)
        for j, truth in enumerate(r.TRUTH):
            self.close(r.fit.coefficients[j], truth, within=2 * r.errors[j])
        self.assertGreater(
            r.log_odds(max(r.DOSES), r.fit.coefficients), 0.95 * r.fit.coefficients[0]
        )

    def test_try_1(self):
        before, after = self.script("15"), self.attempt("15", 1)
        self.assertEqual(after.DOSES, before.DOSES[:6])
        self.assertGreater(min(new / old for old, new in zip(before.errors, after.errors)), 3)


class Lesson16(Example):
    def test_the_assignment_reports_what_it_found(self):
        r = self.lesson("16")
        _, square, interaction, late_square = r.p_values.values()
        effect = {row["term"]: row["effect"] for row in r.effects}["depth"]
        ratio = exp(r.model.coef_[0][r.model.terms_.index("depth")])
        self.says(
            f"to {len(r.birds)} penguins, leaving out {len(r.penguins) - len(r.birds)}",
            f"weak (p = {square:.2f})",
            f"by both (p = {interaction:.2f})",
            f"test, p = {interaction:.2f}), and left out a square of mass",
            f"added little to it (p = {late_square:.2f})",
            f"male by {ratio:.1f} (95% profile interval {r.depth_interval})",
            f"On average that is {100 * effect:.0f} percentage",
            f"was {r.at_half['accuracy']:.0%}, against {r.y.count('male') / len(r.y):.0%}",
        )
        self.ascending(r.per_100_g(r.alone), 1.2, 1.9, r.per_100_g(r.adjusted), 2.1)
        gentoos = [mass for name, mass, _, sex in r.birds if (name, sex) == ("Gentoo", "female")]
        males = [mass for name, mass, _, sex in r.birds if name != "Gentoo" and sex == "male"]
        self.assertGreater(median(gentoos), median(males))
        self.assertLess(r.model.coef_[0][r.model.terms_.index("species=Chinstrap:mass")], 0)
        self.assertLess(max(row["cooks_distance"] for row in r.checks), 0.2)
        self.assertGreater(r.calibration.p_value, 0.2)

    def test_aic_favours_the_square_only_without_the_interaction(self):
        r = self.script("16")
        models = r.interaction, r.both, r.square, r.simple, r.adjusted
        _, _, square, simple, _ = aics = [model.summary().aic for model in models]
        self.ascending(*aics)
        self.says(f"favours it, by {simple - square:.1f}")
        self.says(f"below about {erfc(1):.2f}")  # The p-value of a fall in deviance of 2, on 1 df.

    def test_bill_depth_is_a_confounder_and_species_is_not(self):
        r = self.script("16")
        self.assertLess(r.per_100_g(r.simple), r.per_100_g(r.adjusted) - 0.1)
        for species in "Adelie", "Chinstrap", "Gentoo":
            _, masses, depths, sexes = zip(*(row for row in r.birds if row[0] == species))
            males = [sex == "male" for sex in sexes]
            self.close(mean(males), 0.5, within=0.02)
            self.assertGreater(min(correlation(depths, masses), correlation(depths, males)), 0.5)

    def test_try_1(self):
        r, other = self.script("16"), self.attempt("16", 1)
        self.close([other.p, other.model.summary().aic], [r.p, r.model.summary().aic])
        before, after = (dict(zip(m.terms_, m.coef_[0])) for m in (r.model, other.model))
        self.close(after["depth"], before["depth"])
        self.assertNotAlmostEqual(after["mass"], before["mass"], 4)


class Lesson17(Example):
    def test_the_deviance_is_rs_and_luck_could_explain_it(self):
        r = self.lesson("17")
        deviance = r.summary.deviance
        self.close([deviance, r.summary.residual_df], [11.232, 6], within=0.0005)
        self.says(f"Ours is {deviance:.2f} on 6", f"one time in {1 / r.p_value:.0f}.")
        half = deviance / 2  # On 6 df, the chi-squared tail is a sum of three terms.
        self.says(f"p-value of {exp(-half) * (1 + half + half**2 / 2):.2f}.")
        self.close(mean(r.by_luck), 6, within=1)
        residuals = [check["deviance"] for check in r.checks]
        self.close(sum(residual**2 for residual in residuals), deviance)
        self.assertLess(max(residuals[2:4]), 0)
        self.assertGreater(min(residuals[:2] + residuals[-2:]), 0)
        self.assertLess(60 * r.model.predict_proba(r.X)[-1][0], 2)

    def test_a_row_for_each_beetle_gives_the_same_coefficients(self):
        r = self.script("17")
        beetles = from_counts(*((x, lived, died) for x, (died, lived) in zip(r.DOSES, r.COUNTS)))
        self.says(f"from {len(beetles)} rows")
        self.close(fit(beetles).coef_, r.model.coef_)

    def test_try_1(self):
        before, r = self.script("17"), self.attempt("17", 1)
        fall = before.summary.deviance - r.summary.deviance
        self.says(f"falls to {r.summary.deviance:.2f} on {r.summary.residual_df:.0f} degrees")
        self.says(f"fall of {fall:.2f}", f"p-value of {erfc(sqrt(fall / 2)):.3f}.")
        self.assertGreater(r.p_value, 0.5)
