//! What is the same for every distribution that is a formula around its `Prepared` parameters.

/// Makes a distribution a sampler of `$sample`. Given its parameters, it also writes `each`, a method that
/// returns each parameter, and `Debug`. So `distribution!(Gamma<T>(shape: T, scale: T) -> T)` writes
/// `Gamma::each(shape, scale)`, `Gamma::shape` and `Gamma::scale`.
macro_rules! distribution {
    ($name:ident $(<$float:ident>)? -> $sample:ty) => {
        impl$(<$float: $crate::Float>)? $crate::Sampler<$sample> for $name$(<$float>)? {}

        impl$(<$float: $crate::Float>)? $crate::engine::Distribution for $name$(<$float>)? {
            #[inline(always)]
            fn parameters(&self) -> &[Self::Real] {
                &self.0.parameters
            }

            #[inline(always)]
            fn constants(&self) -> &Self::Constants<Self::Real> {
                &self.0.constants
            }
        }

        impl$(<$float: $crate::Float>)? $crate::engine::HasEach for $name$(<$float>)? {
            type Output = $sample;
            type Borrowed<'a> = $crate::engine::Parameters<'a, Self>;
        }
    };
    ($name:ident $(<$float:ident>)? ($($parameter:ident: $type:ty),*) -> $sample:ty) => {
        distribution!($name$(<$float>)? -> $sample);
        distribution!(@parameters [$(<$float: $crate::Float>)?] $name $name$(<$float>)?, [$($parameter),*], $($parameter: $type),*);
    };
    (@parameters [$($generics:tt)*] $name:ident $self:ty, $all:tt, $($parameter:ident: $type:ty),*) => {
        impl $($generics)* $self {
            /// [`new`](Self::new) with a [`Parameter`](crate::Parameter) that may differ for each element.
            /// An error names the first bad element.
            #[inline(always)]
            pub fn each<'a>(
                $($parameter: impl Into<$crate::Parameter<'a, $type>>),*
            ) -> Result<$crate::Each<'a, Self>, $crate::Error> {
                $crate::engine::Parameters::new([$($parameter.into().into()),*]).map($crate::Each)
            }

            $(
                #[doc = concat!("The parameter `", stringify!($parameter), "`.")]
                #[allow(unused_variables, reason = "the pattern names every parameter")]
                pub fn $parameter(&self) -> $type {
                    let $all = self.0.parameters;
                    $crate::engine::Sample::of($parameter)
                }
            )*
        }

        impl $($generics)* core::fmt::Debug for $self {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($parameter), &self.$parameter()))*.finish()
            }
        }
    };
}
pub(super) use distribution;

/// Gives a distribution of counts its `cast`.
macro_rules! count {
    ($name:ident) => {
        impl $name {
            super::cast::cast_method!();
        }

        impl super::cast::Counting for $name {
            type Count = u64;

            fn range(&self) -> core::ops::RangeInclusive<i128> {
                0..=(<Self as super::cast::CountFormula>::greatest(self.0.parameters) as i64).into()
            }
        }
    };
}
pub(super) use count;
