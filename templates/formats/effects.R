# Reproduces analysis/effects.csv from this dataset's answers, with lme4 and lmerTest.
# In the dataset's folder:
#
#   Rscript analysis/effects.R                 writes analysis/effects_from_r.csv and compares
#   Rscript analysis/effects.R VARIABLE ...    the effects of these variables instead
#
# For ratings on a scale, the model of a predictor x is
#
#   lmer(response ~ x + (1 | item) + (1 + x || person))
#
# Where people choose among options, the marks of one answer always have the same sum. So each
# answer of n options becomes n - 1 orthonormal contrasts, which is the same as
#
#   lmer(mark ~ x + factor(answer) + (1 | item) + (0 + x | person))
#
# but quick. A contrast involves several items, so the model is built with lme4's modular functions.

suppressPackageStartupMessages({
  library(Matrix)
  library(lmerTest)
})

read_text <- function(path) {
  read.csv(path, colClasses = "character", na.strings = NULL, check.names = FALSE, encoding = "UTF-8")
}

# A row for each option of each answer, with the design's columns.
read_answers <- function(design) {
  long <- read_text(list.files("data", "description-words_data[.]csv$", full.names = TRUE))
  names(long)[names(long) == "item" & !"word" %in% names(long)] <- "word"
  long <- long[long$included == "1", ]
  column <- intersect(c("response", "best_worst", "chosen"), setdiff(names(long), names(design)))[1]
  answers <- data.frame(
    person = long$response_id,
    answer = key(long[intersect(c("response_id", "question", "trial"), names(long))]),
    row = match(key(long[c("question", "word")]), key(design[c("question", "word")])),
    mark = as.numeric(long[[column]])
  )
  structure(answers[order(answers$answer), ], relative = column != "response")
}

key <- function(columns) do.call(paste, c(unname(columns), sep = "\r"))

# A variable for each row of the design: numbers if it can be, else text.
variable <- function(design, name) {
  if (name == "length" && !name %in% names(design)) return(nchar(design$word))
  if (!name %in% names(design)) stop("The design has no variable ", name)
  text <- trimws(design[[name]])
  if (name == "role" && !any(text == "distractor")) text[text == ""] <- "distractor"
  text[text %in% c("", "NA", "NaN", "nan")] <- NA
  numbers <- suppressWarnings(as.numeric(text))
  if (any(is.na(numbers) != is.na(text))) text else ifelse(is.finite(numbers), numbers, NA)
}

# Helmert's contrasts within each answer.
contrasts_within <- function(answer) {
  sizes <- rle(answer)$lengths
  place <- sequence(sizes)
  last <- which(place > 1)
  n <- place[last]
  weights <- ifelse(sequence(n) == rep(n, n), 1 - rep(n, n), 1) / rep(sqrt(n * (n - 1)), n)
  sparseMatrix(rep(seq_along(last), n), rep(last - n, n) + sequence(n), x = weights)
}

indicators <- function(group, weights = 1) t(fac2sparse(factor(group))) * weights

# `random` is a list of sparse matrices. Each has one variance.
fit_model <- function(y, X, random) {
  sizes <- vapply(random, ncol, 0L)
  groups <- lapply(sizes, function(n) factor(rep_len(seq_len(n), length(y)), seq_len(n)))
  terms <- list(
    Zt = t(do.call(cbind, unname(random))),
    Lambdat = sparseMatrix(seq_len(sum(sizes)), seq_len(sum(sizes)), x = 1),
    Lind = rep(seq_along(sizes), sizes),
    theta = rep(1, length(sizes)),
    lower = rep(0, length(sizes)),
    Gp = c(0L, cumsum(unname(sizes))),
    cnms = lapply(random, function(part) "(Intercept)"),
    flist = structure(groups, assign = seq_along(sizes))
  )
  frame <- model.frame(y ~ 1)
  criterion <- mkLmerDevfun(frame, X, terms, REML = TRUE)
  best <- optimizeLmer(criterion, optimizer = "bobyqa", calc.derivs = FALSE)
  model <- mkMerMod(environment(criterion), best, terms, frame, mc = quote(lmer(y ~ 1)))
  suppressWarnings(lmerTest:::as_lmerModLT(model, mkLmerDevfun(frame, X, terms, REML = TRUE)))
}

# The matrices of one dimension's model, or NULL if it cannot be estimated.
build_model <- function(answers, design, names, relative) {
  values <- lapply(setNames(nm = names), function(name) variable(design, name))
  if ("rating" %in% names) values$rating <- values$rating / sd(values$rating[unique(answers$row)], TRUE)
  answers <- answers[complete.cases(data.frame(values))[answers$row], ]
  if (relative) answers <- answers[answers$answer %in% answers$answer[duplicated(answers$answer)], ]
  if (length(unique(answers$person)) < 2) return(NULL)
  H <- if (relative) contrasts_within(answers$answer) else Diagonal(nrow(answers))
  person <- answers$person
  repeated <- anyDuplicated(if (relative) person[duplicated(answers$answer)] else person) > 0

  # Under cues, an item is an option under one cue, and options and cues have effects of their own.
  items <- design[answers$row, intersect(c("cue", "word"), names(design)), drop = FALSE]
  random <- list(item = indicators(key(items)))
  for (name in setdiff(names(items), if (relative) "cue")) {
    count <- length(unique(items[[name]]))
    if (count > 1 && count < ncol(random$item)) random[[name]] <- indicators(items[[name]])
  }
  if (repeated && !relative) random$person <- indicators(person)

  fixed <- list()
  for (name in names) {
    x <- values[[name]][answers$row]
    compared <- if (relative) answers$answer else ""
    varies <- function(group) nrow(unique(data.frame(group, x))) > length(unique(group))
    if (!varies(compared)) next
    if (is.numeric(x)) {
      columns <- cbind(x - mean(values[[name]][unique(answers$row)]))
    } else {
      levels <- sort(unique(x), method = "radix")
      columns <- sapply(levels[-1], function(level) (x == level) - 1 / length(levels))
    }
    fixed[[name]] <- columns
    if (repeated && (relative || varies(person))) {
      random[[paste("slope of", name)]] <-
        if (ncol(columns) == 1) indicators(person, columns[, 1]) else indicators(key(list(person, x)))
    }
  }
  if (!length(fixed)) return(NULL)
  X <- as.matrix(H %*% do.call(cbind, c(unname(fixed), if (!relative) 1)))
  colnames(X) <- seq_len(ncol(X))
  random <- lapply(random, function(Z) H %*% Z)
  beyond_X <- qr.resid(qr(X), as.vector(random$item %*% sin(seq_len(ncol(random$item)))))
  if (qr(X)$rank < ncol(X) || sum(beyond_X^2) < 1e-9) return(NULL)
  list(y = as.vector(H %*% answers$mark), X = X, random = random, fixed = fixed)
}

test_terms <- function(model, fixed) {
  every <- diag(length(fixef(model)))
  owner <- rep(names(fixed), vapply(fixed, ncol, 0L))
  do.call(rbind, lapply(names(fixed), function(name) {
    L <- every[which(owner == name), , drop = FALSE]
    each <- contest(model, L, joint = FALSE)
    rows <- data.frame(
      term = name, variable = name, estimate = each$Estimate, se = each$`Std. Error`,
      statistic = each$`t value`, p = each$`Pr(>|t|)`, ci_low = each$lower, ci_high = each$upper,
      df = each$df
    )
    if (nrow(L) == 1) return(rows)
    rows$term <- paste0(name, "[", colnames(fixed[[name]]), "]")
    all <- contest(model, L)
    turned <- t(eigen(L %*% as.matrix(vcov(model)) %*% t(L))$vectors) %*% L
    fewest <- min(contest(model, turned, joint = FALSE)$df)
    df <- if (fewest <= 2) fewest else all$DenDF
    p <- pf(all$`F value`, nrow(L), df, lower.tail = FALSE)
    rbind(list(name, name, NA, NA, all$`F value`, p, NA, NA, df), rows)
  }))
}

# The variables of each model: those named, together, or else the study's own, one by one.
models_for <- function(design, predictors) {
  if (length(predictors)) return(list(predictors))
  roles <- any(design$role == "target")
  rated <- any(design$rating != "") && !(roles && "form" %in% names(design))
  as.list(c("rating", "role")[c(rated, roles)])
}

read_design <- function() {
  design <- read_text("materials/design.csv")
  if (!"modality" %in% names(design)) names(design)[names(design) == "dimension"] <- "modality"
  if (!"word" %in% names(design)) names(design)[names(design) == "item"] <- "word"
  design
}

effects <- function(predictors) {
  design <- read_design()
  answers <- read_answers(design)
  table <- NULL
  for (names in models_for(design, predictors)) for (dimension in unique(design$modality)) {
    own <- answers[design$modality[answers$row] == dimension, ]
    parts <- build_model(own, design, names, attr(answers, "relative"))
    if (is.null(parts)) next
    rows <- try(test_terms(fit_model(parts$y, parts$X, parts$random), parts$fixed))
    if (is.data.frame(rows)) table <- rbind(table, cbind(dimension, rows[rows$df >= 0.9, ]))
  }
  if (is.null(table)) stop("There is no effect to test. Name a variable of the items.")
  holm <- function(p) p.adjust(p, "holm")
  table$p_holm <- ave(table$p, table$variable, table$term == table$variable, FUN = holm)
  table[c("dimension", "term", "estimate", "se", "statistic", "p", "p_holm", "ci_low", "ci_high", "df")]
}

main <- function(named) {
  planned <- if (file.exists("analysis/predictors.csv")) read_text("analysis/predictors.csv")$predictor
  table <- effects(if (length(named)) named else planned)
  write.csv(table, "analysis/effects_from_r.csv", row.names = FALSE, na = "", fileEncoding = "UTF-8")
  print(table, digits = 3, row.names = FALSE)
  if (length(named)) return(invisible())
  given <- read_text("analysis/effects.csv")
  given <- given[given$p != "", ]
  same <- match(key(given[c("dimension", "term")]), key(table[c("dimension", "term")]))
  gap <- max(abs(as.numeric(given$p_holm) - table$p_holm[same]), 0)
  cat("\nThe largest difference from a p_holm in effects.csv is", format(gap, digits = 2), "\n")
}

if (sys.nframe() == 0) main(commandArgs(trailingOnly = TRUE))
