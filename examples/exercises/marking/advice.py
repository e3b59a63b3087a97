"""The mistakes that have a name, and what to say about each."""

ADVICE = {
    # In any exercise.
    "not written yet": (
        "Its docstring says what it must do. Put your code in place of the line "
        "`raise NotImplementedError`, and end it with a return."
    ),
    "imported, not yours": (
        "This function is imported, or calls an imported one of the same name. Only the code in "
        "your own file counts, so write your own in its place."
    ),
    "syntax error": (
        "Python cannot read this line, so it cannot run the function or statement that holds it. "
        "If the line looks right, look above it for a missing bracket, quote or colon."
    ),
    "indentation": (
        "A def starts at the margin. Every line of its function, the return too, is indented by "
        "four spaces, and by four more inside each if or loop. Do not mix tabs with spaces."
    ),
    "code outside the functions": (
        "A line outside your functions ran as the file was loaded, and did not finish. "
        'Mend it, or move your experiments under `if __name__ == "__main__":`.'
    ),
    "endless loop": "Does each pass of the loop bring its end nearer?",
    "nothing returned": (
        "A function that ends without `return` gives None, whatever it prints. Note that "
        "random.shuffle, .sort and .append give None too."
    ),
    "input changed": (
        "The caller still needs that list as it was. `new = old` makes no copy, but list(old) "
        "does. To change the rows inside a dataset, copy each row too."
    ),
    "list is None": (
        "Something that should be a list is None. random.shuffle, .sort and .append change their "
        "list and return None, so write random.shuffle(rows), not rows = random.shuffle(rows)."
    ),
    "import missing or name misspelt": (
        "Python does not know that name. Check its spelling. A module needs a line such as "
        "`import math` at the top of your file, and its functions need its name: math.exp."
    ),
    "value used as a function": (
        "A variable hides the function of the same name, as in min = min(column). Give it another "
        "name, such as low. Or is a * missing before a bracket?"
    ),
    "float as a count": (
        "A count or a position must be an int. / always gives a float: 6 / 3 is 2.0, but 6 // 3 "
        "is 2. Note too that `for x in row` gives values, not positions."
    ),
    "formula copied as written": (
        "Python has no e of its own, and its ^ does not mean a power. Write e^-z as math.exp(-z)."
    ),
    "return inside the loop": (
        "Only the loop's first pass had any effect. Is the `return` indented too far? If not, see "
        "whether the loop's range is too short, or a `break` ends it."
    ),
    "right once, then wrong": (
        "This same call gave the right answer earlier, so something is kept from one call to the "
        "next. A list or a total that is made outside the function, or as a default argument such "
        "as rows=[], keeps what earlier calls put in it. Make it inside the function."
    ),
    "rounded too soon": "Keep every digit: use / rather than //, and round only when you print.",
    "brackets missing": (
        "Python divides before it adds or subtracts, so a / b + c is not a / (b + c)."
    ),
    "not a list": "The result must be a plain list, with one value in each place.",
    "label dropped": "Each row must still end in its label. Learning will need it.",
    "equal rows taken for one": (
        "Two people can have the same measurements. `in`, .index and sets go by value, and cannot "
        "tell their rows apart. Go by position."
    ),
    "equal values taken for one": (
        "This input holds equal values, which may be what the code trips on. .index(value) always "
        "finds the first of them, and == cannot tell them apart. Go by position, with range, "
        "enumerate or zip."
    ),
    "settings ignored": "Use the l_rate and n_epoch that you are given, not numbers of your own.",
    # load_csv
    "header read as a row": "The first line names the columns. Skip it before you convert cells.",
    "numbers left as text": "'6.5' in quotes is text. Pass every cell through float().",
    "decimals lost": "int() is for whole numbers. Use float().",
    "first row lost": "Skip one line, the header, and no more.",
    "blank line read as a row": (
        "A blank line still holds its newline, so ask whether line.strip() is empty. (csv.reader "
        "gives [] for it.) Skip it, and carry on with the next."
    ),
    "last character cut off": (
        "The last line need not end in a newline, so line[:-1] can cut off a digit. Use .strip()."
    ),
    "path ignored": "Open the `path` that you are given, not a file name of your own.",
    "not a list of rows": (
        "Return a list that holds one list for each line. If you use map, put list() around it."
    ),
    # dataset_minmax
    "label counted as a feature": "The label, in the last column, is not scaled and gets no pair.",
    "min and max swapped": "Each pair is (low, high), with the smaller first.",
    "rows in place of columns": "A feature is a column: the same position in every row.",
    "range starts from a guess": (
        "A low or a high that starts at a number such as 0 or 999999 stays there if no value "
        "passes it. Start from the column's first value, or use min() and max()."
    ),
    # normalize_row
    "label scaled": "Scale only the features, row[:-1]. Put the label back as it was, even None.",
    "divided by the max": "Divide by the width of the range, high - low.",
    "min not subtracted": "Subtract low first, so that the smallest value becomes 0.",
    "values clipped": (
        "A value beyond the range should land below 0 or above 1. That it is extreme is worth "
        "knowing."
    ),
    "constant feature": (
        "Where low equals high there is nothing to divide by. Make the result 0.0, whatever the "
        "value. Dividing by some other number does not do that."
    ),
    # cross_validation_split
    "rows lost in the folds": (
        "Folds of len(dataset) // n_folds rows leave out the remainder. Deal the rows out like "
        "cards, until none is left."
    ),
    "rows ran out": (
        "The folds ask for more rows than there are. 7 / 3 is 2.33, and filling a fold up to that "
        "takes 3 rows. Deal the rows out like cards, until none is left."
    ),
    "leak: a row dealt twice": (
        "A row in two folds is learned from and then tested on. random.choice and random.sample "
        "can pick what an earlier call picked. Shuffle once, then deal."
    ),
    "one list shared by the folds": (
        "Every fold is the very same list, as with [[]] * n_folds. Make a new [] for each."
    ),
    "wrong number of folds": (
        "There must be exactly n_folds folds. Cutting pieces of a fixed size can give more or "
        "fewer, so deal the rows out like cards."
    ),
    "uneven folds": "No fold may be empty, or far larger than another. Deal to each in turn.",
    "rows not shuffled": (
        "The folds follow the order of the file, or of the labels. Sorting is no substitute for "
        "chance. Shuffle a copy of the dataset, and deal from that copy."
    ),
    "not a list of folds": "Return a list of folds, each a list of whole rows, not of positions.",
    # sigmoid and predict
    "sigmoid mirrored": "A high score must give a high probability. Check the minus in e^-z.",
    "overflow": (
        "math.exp overflows above about 709. Far below 0 the sigmoid should give 0, and far above "
        "it 1. Its docstring shows two ways."
    ),
    "e cut short": "Close, but e has more digits than you gave it. math.exp(-z) uses them all.",
    "sigmoid not called": "Your sigmoid copes with huge scores already. Call it here.",
    "label in place of a probability": (
        "Return the probability itself. Learning needs to know how far off it is, and the choice "
        "of 0 or 1 comes later."
    ),
    "score in place of a probability": "That is the score z. Pass it through your sigmoid.",
    "intercept left out": "The score starts from coefficients[0], which multiplies no feature.",
    "intercept added for each feature": (
        "The line with the intercept, coefficients[0], must run once for a row. Move it out of the "
        "loop over the features."
    ),
    "intercept last": "The intercept is first in the list: coefficients[0].",
    "out of step": (
        "The intercept comes first, so row[i] goes with coefficients[i + 1]. There are "
        "len(row) - 1 features, and len(row) coefficients."
    ),
    "sum overwritten": "Only the last feature counted. Add each term to the score, with +=.",
    "number of features fixed": "Loop over the features, however many there are.",
    "leak: label used as a feature": (
        "The result depends on the row's last value, which is the answer. Use only row[:-1]."
    ),
    # coefficients_sgd
    "wrong number of coefficients": (
        "There is one for the intercept and one for each feature: len(train[0]) in all."
    ),
    "past the end of a list": (
        "Check two things. The coefficients must start as len(train[0]) zeros: one for the "
        "intercept, and one for each feature. And row[i] goes with coefficients[i + 1], for i in "
        "range(len(row) - 1)."
    ),
    "nothing learned": (
        "The coefficients never moved. Does the loop make all n_epoch passes? Is each new value "
        "stored in the list? `for b in coefficients: b += ...` changes only b."
    ),
    "start is not zero": (
        "The middle feature is always 0, so its coefficient should stay where it starts, at 0. "
        "Start from a new list of zeros in every call."
    ),
    "coefficients kept between calls": (
        "The same call again went on from where this one ended. In cross-validation that is a "
        "leak from fold to fold. Make the list of zeros inside the function."
    ),
    "flipped sign": (
        "The steps go uphill, so the predictions get worse. Add l_rate * (y - p) * x, or "
        "subtract l_rate * (p - y) * x, but do not mix the two."
    ),
    "squared loss": (
        "The step has an extra factor, p * (1 - p), as in Jason Brownlee's tutorial. That "
        "descends the squared error, which leads to other coefficients than logistic "
        "regression's. Drop it."
    ),
    "feature left out of the step": "Multiply each coefficient's step by its own feature, x.",
    "intercept never learned": "The intercept takes a step too: l_rate * error, with no x.",
    "error taken from a label or a score": (
        "The error is y - p, where p is the probability: not rounded to 0 or 1, and not the score."
    ),
    "a row or a feature skipped": (
        "Each row must add to each coefficient: +=, not =. Check where your ranges start and end, "
        "that the update is inside the loop over the rows, and that the return is outside it."
    ),
    "one step for all the rows": (
        "Both rows were predicted before any step was taken. That is batch gradient descent, a "
        "sound method but not SGD. Update the coefficients after each row."
    ),
    "step divided": "A step belongs to one row, so do not divide it by the number of rows.",
    "steps disagree": (
        "All of a row's steps must use one error and one rate. Work out p once for the row, "
        "before any coefficient changes, and give the intercept l_rate * error."
    ),
    "steps twice too large": "Is there one epoch too many, or a factor of 2 in the step?",
    "epochs lost": (
        "More epochs taught no more. Set the coefficients to 0 once, before the loop over "
        "range(n_epoch), and return after that loop has ended."
    ),
    "loops swapped": (
        "One row had all its epochs before the other had any, so they never balanced. Put the "
        "loop over the epochs outside, and the loop over the rows inside it."
    ),
    "best fit not reached": (
        "The first steps are right, but training ends far from the best coefficients. Does every "
        "epoch take every row? Does the rate fall so fast that learning stalls?"
    ),
    # accuracy_metric
    "fraction in place of a percentage": "Multiply by 100.",
    "count in place of a percentage": "Divide by the number of labels, and multiply by 100.",
    "only one label counted": (
        "The result is that of 1 right label in 10, where 8 are right. Either the count never gets "
        "past 1, as when += is written =+ or =, or a `return` inside the loop ends it early."
    ),
    "wrong ones counted": "That is the error rate. Count the places where the two lists agree.",
    "only the 1s counted": "A 0 predicted as 0 is right too.",
    "1.0 taken to differ from 1": "Compare labels with ==, not with `is` and not as text.",
    # logistic_regression
    "not one label for each test row": "Return one 0 or 1 for each row of `test`, in its order.",
    "probability in place of a label": "Turn each probability into 1 from 0.5 up, and 0 below.",
    "probability cut down to 0": "int(0.9) is 0. Compare the probability with 0.5.",
    "labels swapped": "The probability is that of label 1, so 0.5 or more means 1.",
    "tie at 0.5": "Exactly 0.5 counts as 1, but in Python round(0.5) is 0. Use p >= 0.5.",
    "rows not scaled": (
        "On large features, SGD's steps overshoot. Scale both sets of rows with normalize_row, "
        "and use the new rows that it returns."
    ),
    "test rows not scaled": "The coefficients suit scaled rows, so scale the test rows too.",
    "training rows not scaled": "Learn the coefficients from the scaled training rows.",
    "leak: test labels used": (
        "The code needs the test rows' labels, which are hidden. Learn from `train` alone."
    ),
    "leak: range of the test rows": (
        "The test rows reached the search for a min or a max, which tripped on their None labels. "
        "Call dataset_minmax on `train` alone, and scale both sets of rows with the result."
    ),
    "leak: test rows scaled by their own range": (
        "One test row's prediction depends on the others. Scale them with the training rows' min "
        "and max, so that a value means what it meant in training."
    ),
    "leak: range taken from all the rows": (
        "One extreme test row changed what was learned. Take the min and max from `train` alone."
    ),
    # evaluate_algorithm
    "algorithm ignored": "Call the `algorithm` that you are given. It can be any function.",
    "args not passed on": "Call algorithm(train, test, *args), with the star.",
    "folds not joined": "`train` must be one list of rows, not of folds. Use .extend, not .append.",
    "test label removed": (
        "Put None in the label's place. If the row is shorter, its last feature passes for a label."
    ),
    "leak: None after the label": (
        "row + [None] keeps the label, which then passes for a feature. Put None in its place: "
        "row[:-1] + [None]."
    ),
    "labels erased": (
        "None was written into rows that are still needed. A copy of a fold shares its rows with "
        "the fold, so build new ones: row[:-1] + [None]."
    ),
    "leak: test labels not hidden": (
        "The algorithm could read the answers. Give it copies of the test rows that end in None."
    ),
    "leak: trained on the test rows": (
        "The rows held back are in `train` too, so the test is of memory. Leave that fold out."
    ),
    "leak: scaled before splitting": (
        "The algorithm was given changed rows. Scaling the whole dataset lets the test rows "
        "shape the training rows. Leave scaling to the algorithm."
    ),
    "training rows missing": "`train` must hold every row of all the other folds.",
    "training rows pile up": "Start a new, empty `train` for each fold.",
    "rows not tested once each": "Split once, before the loop, and give each fold one turn.",
    "scored against hidden labels": "Take the true labels from the fold. Those in `test` are None.",
    "one score in place of a list": "Return every fold's accuracy. Their spread is worth seeing.",
    # The run on real data.
    "too good to be true": (
        "Logistic regression gets about 88% on this table. Far more means that the answers leak. "
        "Look again at what evaluate_algorithm hands over, and what logistic_regression learns "
        "from."
    ),
    "poor score on real data": (
        "Look first at the order of the rows. If cross_validation_split or evaluate_algorithm "
        "leaves them sorted by label, SGD ends on a run of one class and leans toward it. Then "
        "look at coefficients_sgd: does every epoch take every row, at a rate that does not fall "
        "too fast? Last, does logistic_regression scale every feature?"
    ),
}
