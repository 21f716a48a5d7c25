DELETE FROM jobs WHERE kind IN ('par_search', 'balance_survey');
DROP TABLE balance_reports, pars;
