# From a data frame to a fit, predictions, a comparison and a figure. Needs httr and jsonlite.

service <- "http://127.0.0.1:8000"
token <- Sys.getenv("HARMONIUM_TOKEN")

harmonium <- function(operation, ..., accept = "*/*") {
  # jsonlite's defaults would round to four decimals, and leave out a cell that is NA.
  body <- jsonlite::toJSON(list(...), auto_unbox = TRUE, digits = I(17), null = "null", na = "string")
  response <- httr::RETRY(
    "POST", paste0(service, "/v1/", operation),
    httr::content_type_json(), httr::accept(accept),
    if (nzchar(token)) httr::add_headers(Authorization = paste("Bearer", token)),
    body = body, terminate_on = c(400:428, 500, 504)
  )
  if (httr::http_type(response) == "application/problem+json") {
    stop(jsonlite::fromJSON(httr::content(response, "text", encoding = "UTF-8"))$detail, call. = FALSE)
  }
  httr::stop_for_status(response)
  switch(httr::http_type(response),
    # Unsimplified, a grammar goes back as it came: a list of one name stays a list.
    "application/json" = httr::content(response, "parsed", encoding = "UTF-8", simplifyVector = FALSE),
    "text/csv" = read.csv(text = httr::content(response, "text", encoding = "UTF-8"), check.names = FALSE),
    httr::content(response, "raw")
  )
}

# One row a candidate. The counts are invented. check.names = FALSE keeps a name such as *CT as it is.
tableaux <- data.frame(
  input = rep(c("west end", "west side", "wet side"), each = 2),
  output = c("west end", "wes end", "west side", "wes side", "wet side", "we side"),
  frequency = c(70, 30, 25, 75, 90, 10),
  "*CT" = c(1, 0, 1, 0, 0, 0),
  "*TC" = c(0, 0, 1, 0, 1, 0),
  Max = c(0, 1, 0, 1, 0, 1),
  check.names = FALSE
)

fit <- harmonium("fit", data = tableaux, model = list(framework = "maxent"))
cat(fit$summary, "\n")

predictions <- harmonium("predict", data = tableaux, grammar = fit$grammar, accept = "text/csv")
print(predictions[c("input", "output", "observed", "probability")])

models <- lapply(c("maxent", "noisy_hg", "stochastic_ot"), \(name) {
  list(name = name, model = list(framework = name))
})
comparison <- harmonium("compare", data = tableaux, models = models, accept = "text/csv")
print(comparison[c("name", "log_likelihood", "aic")])

writeBin(harmonium("plot", kind = "weights", fit = fit, format = "pdf"), "weights.pdf")
