# Reproduces analysis/effects.csv from this dataset's answers, with lme4. In the dataset's folder:
#
#   Rscript analysis/effects.R                 writes analysis/effects_from_r.csv and compares
#   Rscript analysis/effects.R VARIABLE ...    the effects of these variables instead
#
# The models of a predictor x, by maximum likelihood, are
#
#   choices of about half   glmer(chosen ~ x + (1 | item) + (0 + x | person), family = binomial)
#   other choices           lmer(mark ~ x + (1 | item) + (0 + x | person), REML = FALSE)
#   ratings                 lmer(response ~ x + (1 | item) + (1 + x || person), REML = FALSE)
#
# Among options, x is centred within each question. `small_sample` then widens the standard errors
# and gives their degrees of freedom.

suppressPackageStartupMessages({
  library(Matrix)
  library(lme4)
})

# Reading ------------------------------------------------------------------------------------------

# Text that a spreadsheet would take for a formula was written after an apostrophe.
read_text <- function(path) {
  plain <- function(text) sub("^'(?=[-+=@])", "", text, perl = TRUE)
  table <- read.csv(path, colClasses = "character", na.strings = NULL, check.names = FALSE, encoding = "UTF-8")
  setNames(list2DF(lapply(table, plain)), plain(names(table)))
}

read_design <- function() {
  design <- read_text("materials/design.csv")
  if (is.null(design[["task"]])) design[["task"]] <- "choose"
  design
}

# A row for each option of each answer: the person, the row of the design, and the mark.
read_answers <- function(design) {
  long <- read_text(list.files("data", "description-words_data[.]csv$", full.names = TRUE))
  long <- long[long$included == "1", ]
  column <- c(choose = "chosen", "best-worst" = "best_worst", scale = "response")[[design$task[1]]]
  row <- match(key(long$question, long$word), key(design$question, design$word))
  data.frame(person = long$response_id, row, mark = as.numeric(long[[column]]))
}

# For each row of the design: numbers if it can be, else text.
variable <- function(design, name) {
  if (!name %in% names(design)) stop("The design has no variable ", name)
  text <- trimws(design[[name]])
  if (name == "role" && !any(text == "distractor")) text[text == ""] <- "distractor"
  text[text %in% c("", "NA", "NaN", "nan")] <- NA
  numbers <- suppressWarnings(as.numeric(text))
  if (any(is.na(numbers) != is.na(text))) text else ifelse(is.finite(numbers), numbers, NA)
}

# The variables of each model: those named, together, or else the study's own, one by one.
models_for <- function(design, predictors) {
  if (length(predictors)) return(list(predictors))
  roles <- any(design$role == "target")
  rated <- any(design$rating != "") && !(roles && "form" %in% names(design))
  as.list(c("rating", "role")[c(rated, roles)])
}

# Groups -------------------------------------------------------------------------------------------

key <- function(...) paste(..., sep = "\r")
grouped <- function(...) match(key(...), unique(key(...)))
is_within <- function(fine, coarse) max(grouped(fine, coarse)) == max(grouped(fine))
means <- function(group, x, times) {
  group <- grouped(group)
  (rowsum(as.matrix(x) * times, group) / c(rowsum(times, group)))[group, , drop = FALSE]
}
rank_of <- function(x) if (length(x)) sum(svd(x)$d > 1e-6) else 0

# Terms --------------------------------------------------------------------------------------------

cued <- function(items) length(unique(items[["cue"]])) > 1

# `own` is what each person has a slope of, and `item` what the effect is generalised over.
coded <- function(x, items, unit = 1) {
  item <- if (is_within(items$word, x)) grouped(items$word) else grouped(if (cued(items)) items$cue else items$word, x)
  if (is.numeric(x)) {
    spread <- if (var(c(x, x)) > 0) sd(x) else Inf
    column <- cbind((x - mean(x)) / spread)
    return(list(fixed = column, own = column, scale = unit / spread, levels = "", item = item, x = x))
  }
  levels <- sort(unique(x), method = "radix")
  turned <- if (length(levels) > 1) apply(contr.helmert(levels), 2, function(h) h / sqrt(2 * sum(h^2)))
  own <- turned[match(x, levels), , drop = FALSE]
  list(fixed = outer(x, levels[-1], "==") - 1 / length(levels), own = own, scale = 1, levels = levels[-1], item = item, x = x)
}

# A variable of the cue is crossed with the options' first variable, or the options, or their roles.
with_cues <- function(terms, items) {
  of_cue <- names(Filter(function(term) is_within(items$cue, term$x), terms))
  words <- length(unique(items$word))
  shared <- words <= 20 && nrow(items) == words * length(unique(items$question))
  others <- terms[setdiff(names(terms), of_cue)]
  if (shared) others[["the option"]] <- coded(items$word, items)
  if (!shared && any(items$role == "target")) others[["role"]] <- coded(items$role, items)
  if (!length(others)) return(terms)
  option <- others[[1]]
  times <- function(a, b) if (length(a) && length(b)) t(as.matrix(KhatriRao(t(a), t(b))))
  for (name in of_cue) {
    cue <- terms[[name]]
    levels <- if (length(option$levels) > 1) sub("^:", "", t(outer(cue$levels, option$levels, paste, sep = ":"))) else cue$levels
    terms[[name]] <- list(
      fixed = times(cue$fixed, option$fixed), own = times(cue$own, option$own),
      scale = cue$scale * option$scale, levels = c(levels), item = grouped(items$cue, option$x)
    )
  }
  if (shared && !any(vapply(terms, function(term) is_within(items$word, term$item), NA))) {
    terms[["the option"]] <- others[["the option"]]
  } else if (length(of_cue)) {
    terms[[names(others)[1]]] <- option
  }
  terms
}

# The model ----------------------------------------------------------------------------------------

# If two items always face each other, one's marks say everything.
one_of_each_pair <- function(terms, items) {
  partner <- ave(seq_len(nrow(items)), items$question, FUN = rev)
  each <- lapply(terms, `[[`, "item")
  item <- each[[which.min(vapply(each, max, 0))]]
  faithful <- all(vapply(each, function(item) is_within(item, item[partner]), NA))
  if (faithful && all(item != item[partner])) item < item[partner] else rep(TRUE, nrow(items))
}

# Far from a half, a logistic model would take the fixed number of picks for an effect.
is_logistic <- function(design) {
  if (design$task[1] == "scale") return(diff(as.numeric(design[1, c("scale_low", "scale_high")])) == 1)
  options <- ave(seq_len(nrow(design)), design$question, FUN = length)
  targets <- ave(as.numeric(design$role == "target"), design$question, FUN = sum)
  picks <- if (is.null(design[["picks"]])) pmax(targets, 1) else as.numeric(design$picks)
  design$task[1] == "choose" && all(7 * abs(2 * picks - options) <= options)
}

# One dimension's data, or NULL if its effects cannot be estimated.
lay_out <- function(answers, design, names) {
  relative <- design$task[1] != "scale"
  logit <- is_logistic(design)
  if (logit && !relative) answers$mark <- answers$mark - as.numeric(design$scale_low[1])
  rows <- sort(unique(answers$row))
  items <- design[rows, ]
  answers$row <- match(answers$row, rows)
  times <- tabulate(answers$row)
  among <- if (relative) items$question else rep("", nrow(items))
  options <- ave(times, items$question, FUN = length)
  chance <- means(items$question, rowsum(answers$mark, answers$row) / times, times)

  values <- lapply(setNames(nm = names), function(name) variable(design, name)[rows])
  known <- complete.cases(list2DF(values))
  kept <- known & ave(known, items$question, FUN = sum) > relative
  if (length(unique(answers$person[kept[answers$row]])) < 2) return(NULL)
  units <- lapply(values, function(x) 1)
  if ("rating" %in% names) {
    at <- !is.na(values$rating)
    units$rating <- sqrt(weighted.mean((values$rating[at] - means(among[at], values$rating[at], times[at]))^2, times[at]))
  }
  items <- items[kept, ]
  times <- times[kept]
  terms <- Map(function(x, unit) coded(x[kept], items, unit), values, units)
  if (relative && cued(items)) terms <- with_cues(terms, items)
  pairs <- logit && all(options[kept] == 2)
  compared <- function(x, item) means(item, x - means(among[kept], x, times), times) * (1 + pairs)
  terms <- Filter(function(term) length(term$fixed) && rank_of(compared(term$fixed, term$item)), terms)
  X <- do.call(cbind, lapply(terms, function(term) compared(term$fixed, term$item)))
  if (!length(terms) || rank_of(X) < ncol(X)) return(NULL)

  # In a large study, people are dealt into batches.
  answers$person <- grouped(answers$person)
  most <- min(max(200000 %/% max(grouped(design[["cue"]][rows], design$word[rows])), 40), 1000)
  batched <- max(answers$person) > most
  if (batched) answers$person <- answers$person %% min(most, 200)
  unit <- do.call(grouped, unname(lapply(terms, `[[`, "item")))
  used <- if (pairs) one_of_each_pair(terms, items) else rep(TRUE, nrow(items))
  answers$row <- match(answers$row, which(kept))
  cells <- transform(answers[used[answers$row] %in% TRUE, ], count = 1)
  if (logit || batched) {
    cell <- grouped(cells$person, unit[cells$row])
    cells <- transform(cells[!duplicated(cell), ], count = tabulate(cell), mark = c(rowsum(cells$mark, cell)) / tabulate(cell))
  }
  row <- cells$row
  paired <- !all(used)
  X <- cbind(X[row, , drop = FALSE], if (!paired) 1)
  chance <- means(unit, chance[kept], times)[row]
  if (relative && !paired && max(abs(qr.resid(qr(X), chance))) > 1e-6) X <- cbind(X, chance)

  own <- NULL
  people <- length(unique(cells$person))
  if (sum(times * (1 - relative / options[kept])) > 1.5 * people && (nrow(cells) > people || paired)) {
    if (!relative) own <- cbind(rep(1, nrow(cells)))
    for (term in terms) {
      x <- compared(term$own, term$item)[row, , drop = FALSE]
      if (relative || max(abs(x - means(cells$person, x, cells$count))) > 1e-6) own <- cbind(own, x)
    }
  }
  inner <- lapply(terms, `[[`, "item")
  outer <- lapply(items[intersect(c(if (!paired) "word", if (!relative) "cue"), names(items))], grouped)
  outer <- Filter(function(group) is_within(unit, group) && !list(group) %in% inner, outer)
  groupings <- Filter(function(group) max(group) > 2, unique(lapply(c(inner, outer), function(group) grouped(group[row]))))
  list(
    cells = cells, X = unname(X), own = own, groupings = groupings, terms = terms, outer = outer, people = people, logit = logit,
    relative = relative, paired = paired, question = grouped(items$question), times = times, options = options[kept]
  )
}

fit_model <- function(layout) {
  items <- setNames(layout$groupings, paste0("item", seq_along(layout$groupings)))
  own <- if (length(layout$own)) setNames(asplit(layout$own, 2), paste0("own", seq_len(ncol(layout$own))))
  data <- list2DF(c(layout$cells, items, lapply(own, as.vector)))
  data$X <- layout$X
  formula <- reformulate(c("0", "X", sprintf("(1 | %s)", names(items)), sprintf("(0 + %s | person)", names(own))), "mark")
  model <- suppressMessages(if (layout$logit) {
    glmer(formula, data, binomial, weights = count, control = glmerControl("bobyqa", calc.derivs = FALSE))
  } else {
    lmer(formula, data, REML = FALSE, weights = count, control = lmerControl("bobyqa", calc.derivs = FALSE, check.nobs.vs.nRE = "ignore"))
  })
  covariance <- as.matrix(vcov(model))
  if (layout$logit) {
    # From the deviance's curvature in the coefficients, which vcov only approximates.
    deviance <- glmer(formula, data, binomial, weights = count, devFunOnly = TRUE, control = glmerControl(tolPwrss = 1e-12))
    bend <- optimHess(fixef(model), function(b) deviance(c(getME(model, "theta"), b)), control = list(ndeps = sqrt(diag(covariance)) / 10))
    covariance <- 2 * solve(bend)
  }
  found <- as.data.frame(VarCorr(model))
  rates <- means(items[[which.max(vapply(items, max, 0))]], data$mark, data$count)
  list(
    coefficients = fixef(model), ses = sqrt(diag(covariance)),
    items = found$vcov[match(names(items), found$grp)], people = found$vcov[match(names(own), found$var1)],
    noise = if (layout$logit) 1 / weighted.mean(rates * (1 - rates), data$count) else sigma(model)^2
  )
}

# The tests ----------------------------------------------------------------------------------------

# A term's items, the covariance of their errors, which sum to zero in a question, and their df.
replicates <- function(layout, term) {
  fitted <- sum(!layout$relative, vapply(layout$terms, function(other) is_within(term$item, other$item) * length(other$levels), 0))
  held <- max(0, vapply(layout$outer, function(group) is_within(term$item, group) * (max(group) - 1), 0))
  item <- term$item[layout$cells$row]
  ties <- Diagonal(length(unique(item)))
  if (layout$relative && !layout$paired) {
    shown <- sqrt(layout$times / layout$options / rowsum(layout$times, term$item)[term$item])
    ties <- ties - crossprod(sparseMatrix(layout$question, term$item, x = shown))
  }
  df <- sum(diag(ties))^2 / sum(ties^2) * (1 - held / nrow(ties)) - fitted
  list(item = item, ties = ties, fitted = fitted, df = df)
}

# A coefficient's variance is split into what items, noise and people add to it. The items' mean
# square and the people's each get back the degrees of freedom that the fit used.
small_sample <- function(layout, fit, columns, replicates) {
  weighted <- layout$X * layout$cells$count
  inverse <- solve(crossprod(layout$X, weighted))
  weights <- weighted %*% inverse[, columns, drop = FALSE]
  noise <- fit$noise * inverse[columns, columns, drop = FALSE]
  items <- people <- 0 * noise
  for (k in seq_along(fit$items)) items <- items + fit$items[k] * crossprod(rowsum(weights, layout$groupings[[k]]))
  for (k in seq_along(fit$people)) people <- people + fit$people[k] * crossprod(rowsum(weights * layout$own[, k], layout$cells$person))
  total <- items + noise + people
  share_of <- function(part) diag(part) / diag(total)

  ties <- replicates$ties
  along <- rowsum(weights, replicates$item) / sqrt(c(rowsum(layout$cells$count, replicates$item)))
  turned <- as.matrix(ties %*% along)
  more_noise <- colSums(along * turned) / colSums(along^2) * nrow(ties) / sum(diag(ties))
  more_items <- colSums(turned^2) / colSums(along^2) * nrow(ties) / sum(ties^2)

  by_noise <- share_of(noise) * more_noise
  by_items <- share_of(items) * more_items + by_noise
  by_people <- pmax(share_of(people) + share_of(noise) - by_noise, 0)
  share <- by_items / (by_items + by_people)
  restored <- 1 + share * replicates$fitted / replicates$df
  by_people <- by_people * (1 + (1 - share) / (layout$people - 1))
  variance <- by_items * restored + by_people
  doubt <- restored^2 * (by_items^2 - 2 / 3 * by_noise^2) / replicates$df + by_people^2 / (layout$people - 1)
  list(se = fit$ses[columns] * sqrt(variance), df = variance^2 / doubt, correlations = cov2cor(total))
}

test_terms <- function(layout, names) {
  owner <- rep(names(layout$terms), vapply(layout$terms, function(term) length(term$levels), 0))
  each <- lapply(layout$terms[intersect(names, owner)], replicates, layout = layout)
  each <- Filter(function(replicates) replicates$df >= 0.9, each)
  if (length(each)) fit <- fit_model(layout)
  do.call(rbind, lapply(names(each), function(name) {
    term <- layout$terms[[name]]
    errors <- small_sample(layout, fit, which(owner == name), each[[name]])
    estimate <- unname(fit$coefficients[which(owner == name)]) * term$scale
    se <- unname(errors$se) * term$scale
    t <- estimate / se
    margin <- se * qt(0.975, errors$df)
    rows <- data.frame(
      term = name, variable = name, estimate, se, statistic = t, p = 2 * pt(-abs(t), errors$df),
      ci_low = estimate - margin, ci_high = estimate + margin, df = errors$df
    )
    if (nrow(rows) == 1) return(rows)
    rows$term <- paste0(name, "[", term$levels, "]")
    f <- sum(t * solve(errors$correlations, t)) / length(t)
    rbind(list(name, name, NA, NA, f, pf(f, length(t), min(rows$df), lower.tail = FALSE), NA, NA, min(rows$df)), rows)
  }))
}

effects <- function(predictors) {
  design <- read_design()
  answers <- read_answers(design)
  table <- NULL
  for (names in models_for(design, predictors)) for (dimension in unique(design$modality)) {
    own <- answers[design$modality[answers$row] == dimension, ]
    layout <- if (nrow(own)) lay_out(own, design, names)
    rows <- if (!is.null(layout)) try(test_terms(layout, names))
    if (is.data.frame(rows)) table <- rbind(table, cbind(dimension, rows))
  }
  if (is.null(table)) stop("There is no effect to test. Name a variable of the items.")
  holm <- function(p) p.adjust(p, "holm")
  table$p_holm <- ave(table$p, table$variable, table$term == table$variable, FUN = holm)
  table[c("dimension", "term", "estimate", "se", "statistic", "p", "p_holm", "ci_low", "ci_high", "df")]
}

main <- function(named) {
  planned <- if (file.exists("analysis/predictors.csv")) read_text("analysis/predictors.csv")$predictor
  table <- effects(if (length(named)) named else planned)
  guarded <- function(text) gsub("(^|[;\t\r\n])(?=[ '\"]*[-+=@])", "\\1'", text, perl = TRUE)
  safe <- transform(table, dimension = guarded(dimension), term = guarded(term))
  write.csv(safe, "analysis/effects_from_r.csv", row.names = FALSE, na = "", fileEncoding = "UTF-8")
  print(table, digits = 3, row.names = FALSE)
  if (length(named)) return(invisible())
  given <- read_text("analysis/effects.csv")
  given <- given[given$p != "", ]
  same <- match(key(given$dimension, given$term), key(table$dimension, table$term))
  gap <- max(abs(as.numeric(given$statistic) - table$statistic[same]), 0)
  cat("\nThe largest difference from a test statistic in effects.csv is", format(gap, digits = 2), "\n")
}

if (sys.nframe() == 0) main(commandArgs(trailingOnly = TRUE))
