//! The one list of the distributions.

/// Hands the list of the elementwise distributions of reals and counts to a macro of yours, for bindings and
/// tests that have to cover them all. Later releases may add entries.
///
/// An entry has a line of docs, a name, the type, its two constructors, and their parameters. Those
/// under `floats` are generic, and all their parameters have the samples' type. Those under `counts`
/// give `u64`.
///
/// ```
/// macro_rules! names {
///     ($($group:ident { $($(#[$doc:meta])* $name:ident = $type:ident::$new:tt $parameters:tt;)* })*) => {
///         [$($(stringify!($name),)*)*]
///     };
/// }
/// assert!(gaussfill::catalogue!(names).contains(&"student_t"));
/// ```
#[macro_export]
macro_rules! catalogue {
    ($callback:ident) => {
        $callback! {
            floats {
                /// Normal samples with this mean and standard deviation.
                normal = Normal::{new, each}(mean, std_dev);
                /// Samples whose logarithm is normal, with mean mu and standard deviation sigma.
                log_normal = LogNormal::{new, each}(mu, sigma);
                /// Normal samples, given that they lie from low to high.
                truncated_normal = TruncatedNormal::{new, each}(mean, std_dev, low, high);
                /// Uniform samples from low up to, but not including, high.
                uniform = Uniform::{new, each}(low, high);
                /// Exponential samples with this mean.
                exponential = Exponential::{from_mean, each_from_mean}(mean);
                /// Rayleigh samples with their mode at scale.
                rayleigh = Rayleigh::{new, each}(scale);
                /// Weibull samples with this scale and shape.
                weibull = Weibull::{new, each}(scale, shape);
                /// Cauchy samples with this median, and quartiles scale either side of it.
                cauchy = Cauchy::{new, each}(median, scale);
                /// Gamma samples, whose mean is shape times scale.
                gamma = Gamma::{new, each}(shape, scale);
                /// Chi-squared samples with df degrees of freedom.
                chi_squared = ChiSquared::{new, each}(df);
                /// Noncentral chi-squared samples, whose mean is df plus noncentrality.
                noncentral_chi_squared = NoncentralChiSquared::{new, each}(df, noncentrality);
                /// Samples of Student's t with df degrees of freedom.
                student_t = StudentT::{new, each}(df);
                /// Beta samples, whose mean is a / (a + b).
                beta = Beta::{new, each}(a, b);
                /// Laplace samples, whose mean distance from location is scale.
                laplace = Laplace::{new, each}(location, scale);
                /// Gumbel samples of maxima, with their mode at location.
                gumbel = Gumbel::{new, each}(location, scale);
            }
            counts {
                /// Poisson counts with this mean.
                poisson = Poisson::{new, each}(mean: f64);
                /// Binomial counts: the successes among the trials, each of which has probability p.
                binomial = Binomial::{new, each}(trials: u64, p: f64);
                /// Geometric counts: the failures before the first success, which has probability p.
                geometric = Geometric::{new, each}(p: f64);
                /// Negative binomial counts: the failures before so many successes, each of probability p.
                negative_binomial = NegativeBinomial::{new, each}(successes: f64, p: f64);
            }
        }
    };
}
