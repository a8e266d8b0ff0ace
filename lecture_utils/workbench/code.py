"""Write the lines of Python that reproduce a study."""

from .study import Study


def code_for(study: Study, table_source: str, test_source: str | None) -> str:
    """The sources are expressions that load the tables."""
    choices = study.choices
    options = "".join(f", {name}={value!r}" for name, value in choices.options.items())
    function = "lu.fit_logistic" if choices.logistic else "lu.fit"
    lines = [
        "import lecture_utils as lu",
        "",
        f"features = {choices.features!r}",
        f"target = {choices.target!r}",
        f"rows = {table_source}.dropna(subset=[*features, target])",
        f"model = {function}(rows[features], rows[target]{options})",
    ]
    if study.cv is not None:
        if choices.logistic:
            options += ", estimator=lu.fit_logistic"
        lines += [
            f"cv = lu.cross_validate(rows[features], rows[target], k={choices.k}{options})",
            f"predictions, score = cv.predictions, cv.{'accuracy' if choices.logistic else 'mse'}",
        ]
        return "\n".join(lines)
    scored = study.actual is not None
    needed = "[*features, target]" if scored else "features"
    lines += [
        f"test = {test_source}.dropna(subset={needed})",
        "predictions = model.predict(test[features])",
    ]
    if scored and choices.logistic:
        lines.append("score = lu.accuracy(test[target], predictions)")
    elif scored:
        lines.append("score = ((test[target] - predictions) ** 2).mean()")
    return "\n".join(lines)
